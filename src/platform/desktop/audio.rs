//! Sound through rodio. An open sound card stays awake, so it is open only while there are sounds.

use std::iter;
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use rodio::buffer::SamplesBuffer;
use rodio::source::ChannelVolume;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, cpal};

use crate::platform::SAMPLE_RATE;

/// After this much silence the card is closed.
const SILENCE: Duration = Duration::from_secs(10);
/// In samples. With rodio's own choice a hit would be heard some frames after it is seen.
const BUFFER: u32 = 1024;

type Panned = ChannelVolume<SamplesBuffer>;

pub struct Audio {
    sounds: Vec<SamplesBuffer>,
    player: Sender<Panned>,
}

impl Audio {
    pub fn new() -> Self {
        let (player, sounds) = mpsc::channel();
        std::thread::spawn(move || play_all(&sounds));
        Self { sounds: Vec::new(), player }
    }

    pub fn add(&mut self, samples: &[f32]) {
        let rate = NonZero::new(SAMPLE_RATE).expect("it is not zero");
        self.sounds.push(SamplesBuffer::new(ChannelCount::MIN, rate, samples));
    }

    pub fn play(&self, number: usize, volume: f32, pan: f32) {
        let ears = [1.0 - pan, 1.0 + pan].map(|share| volume * share.min(1.0));
        _ = self.player.send(Panned::new(self.sounds[number].clone(), ears.into()));
    }
}

/// On a thread of its own, since opening a card can take longer than a frame.
fn play_all(sounds: &Receiver<Panned>) {
    // Having no card is no fault, and ALSA would print several lines about it.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    while let Ok(first) = sounds.recv() {
        let card = open_card();
        for sound in iter::once(first).chain(iter::from_fn(|| sounds.recv_timeout(SILENCE).ok())) {
            if let Some(card) = &card {
                card.mixer().add(sound);
            }
        }
    }
}

fn open_card() -> Option<MixerDeviceSink> {
    let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(drop);
    let builder = builder.with_buffer_size(cpal::BufferSize::Fixed(BUFFER));
    let mut card = builder.open_sink_or_fallback().ok()?;
    card.log_on_drop(false);
    Some(card)
}
