//! Plays the sounds, on a thread of its own, because starting a player can take longer than a frame.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use objc2::AnyThread;
use objc2::rc::{Retained, autoreleasepool};
use objc2_avf_audio::{AVAudioPlayer, AVAudioSession, AVAudioSessionCategoryAmbient};
use objc2_foundation::{NSString, NSURL};

/// How many times one sound can overlap itself.
const VOICES: usize = 4;
/// A player starts a little late, so it is given this much longer than its sound to finish.
const START_DELAY: Duration = Duration::from_millis(50);

static ORDERS: LazyLock<Sender<Order>> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(|| serve(receiver));
    sender
});

enum Order {
    Add(PathBuf),
    Play { number: usize, volume: f32, pan: f32 },
}

pub fn add(path: PathBuf) {
    _ = ORDERS.send(Order::Add(path));
}

pub fn play(number: usize, volume: f32, pan: f32) {
    _ = ORDERS.send(Order::Play { number, volume, pan });
}

fn serve(orders: Receiver<Order>) {
    autoreleasepool(|_| join_ambient_session());
    let mut sounds: Vec<Sound> = Vec::new();
    loop {
        let voices = sounds.iter().flat_map(|sound| &sound.voices);
        let order = match voices.filter_map(|voice| voice.ends).min() {
            Some(end) => orders.recv_timeout(end.saturating_duration_since(Instant::now())),
            None => orders.recv().map_err(RecvTimeoutError::from),
        };
        if matches!(order, Err(RecvTimeoutError::Disconnected)) {
            return;
        }
        autoreleasepool(|_| match order {
            Ok(Order::Add(path)) => sounds.push(Sound::load(&path.to_string_lossy())),
            Ok(Order::Play { number, volume, pan }) => {
                if let Some(sound) = sounds.get_mut(number) {
                    sound.play(volume, pan);
                }
            }
            Err(_) => {
                let voices = sounds.iter_mut().flat_map(|sound| &mut sound.voices);
                voices.for_each(Voice::prepare_if_finished);
            }
        });
    }
}

/// The silent switch then mutes us, and the player's music goes on.
fn join_ambient_session() {
    // SAFETY: the category is a constant of AVFAudio's, and any thread may use the session.
    unsafe {
        if let Some(ambient) = AVAudioSessionCategoryAmbient {
            _ = AVAudioSession::sharedInstance().setCategory_error(ambient);
        }
    }
}

struct Sound {
    file: Retained<NSURL>,
    /// The voice that was started longest ago comes first.
    voices: Vec<Voice>,
}

impl Sound {
    fn load(path: &str) -> Self {
        let file = NSURL::fileURLWithPath(&NSString::from_str(path));
        Self { voices: Voice::load(&file).into_iter().collect(), file }
    }

    fn play(&mut self, volume: f32, pan: f32) {
        let busy = self.voices.first().is_none_or(|oldest| oldest.ends.is_some());
        if busy && self.voices.len() < VOICES {
            self.voices.splice(..0, Voice::load(&self.file));
        }
        let Some(voice) = self.voices.first_mut() else { return };
        voice.play(volume, pan);
        self.voices.rotate_left(1);
    }
}

struct Voice {
    player: Retained<AVAudioPlayer>,
    /// When it should have finished. `None` while it is prepared and waiting.
    ends: Option<Instant>,
}

impl Voice {
    /// `None` if the file cannot be read.
    fn load(file: &NSURL) -> Option<Self> {
        // SAFETY: the URL is a file's, and the player stays on this thread.
        unsafe {
            let player =
                AVAudioPlayer::initWithContentsOfURL_error(AVAudioPlayer::alloc(), file).ok()?;
            player.prepareToPlay();
            Some(Self { player, ends: None })
        }
    }

    fn play(&mut self, volume: f32, pan: f32) {
        // SAFETY: only this thread uses the player.
        let seconds = unsafe {
            self.player.setVolume(volume);
            self.player.setPan(pan);
            if self.ends.is_some() {
                self.player.setCurrentTime(0.0);
            }
            self.player.play();
            self.player.duration()
        };
        let length = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        self.ends = Some(Instant::now() + length + START_DELAY);
    }

    /// Finishing undoes a player's preparation, and its next click would then come late.
    fn prepare_if_finished(&mut self) {
        if self.ends.take_if(|ends| *ends <= Instant::now()).is_none() {
            return;
        }
        // SAFETY: only this thread uses the player.
        unsafe {
            if self.player.isPlaying() {
                self.ends = Some(Instant::now() + START_DELAY);
            } else {
                // A call may have stopped it part of the way through.
                self.player.setCurrentTime(0.0);
                self.player.prepareToPlay();
            }
        }
    }
}
