//! Sound through quad-snd. macroquad's own wrapper is not used, because it starts the audio thread
//! whether or not there is a sound card, and that thread then panics.

use quad_snd::{AudioContext, PlaySoundParams, Sound};

use crate::platform::wav;

pub struct Audio {
    context: AudioContext,
    /// Each sound twice, for the left speaker and the right, since quad-snd cannot pan.
    sounds: Vec<[Sound; 2]>,
}

impl Audio {
    pub fn open() -> Option<Self> {
        has_sound_card().then(|| Self { context: AudioContext::new(), sounds: Vec::new() })
    }

    pub fn add(&mut self, samples: &[f32]) {
        self.sounds.push([[1.0, 0.0], [0.0, 1.0]].map(|gains| {
            let both = samples.iter().flat_map(|sample| gains.map(|gain| gain * sample));
            Sound::load(&self.context, &wav::encode(&both.collect::<Vec<_>>(), 2))
        }));
    }

    pub fn play(&self, number: usize, volume: f32, pan: f32) {
        for (sound, share) in self.sounds[number].iter().zip([1.0 - pan, 1.0 + pan]) {
            let volume = volume * share.min(1.0);
            sound.play(&self.context, PlaySoundParams { looped: false, volume });
        }
    }
}

/// Tries the devices that quad-snd will try, with ALSA's complaints turned off.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "calls into ALSA")]
fn has_sound_card() -> bool {
    use quad_alsa_sys as alsa;
    use std::ffi::{c_char, c_int};

    extern "C" fn hush<T>(
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: T,
    ) {
    }

    // SAFETY: the names are C strings, the handle is closed only if it was opened, and the handler
    // reads none of its arguments.
    unsafe {
        let handler = alsa::snd_lib_error_set_local(Some(hush));
        let found = [c"default", c"pipewire"].iter().any(|name| {
            let mut device = std::ptr::null_mut();
            alsa::snd_pcm_open(&mut device, name.as_ptr(), alsa::SND_PCM_STREAM_PLAYBACK, 0) >= 0
                && alsa::snd_pcm_close(device) >= 0
        });
        alsa::snd_lib_error_set_local(handler);
        found
    }
}

#[cfg(not(target_os = "linux"))]
fn has_sound_card() -> bool {
    true
}
