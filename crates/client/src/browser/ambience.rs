//! Plays an ambience until it is dropped.

use web_sys::AudioContext;

use crate::ambience::{SAMPLES_A_SECOND, samples};

pub struct AmbientLoop(AudioContext);

impl AmbientLoop {
    /// Browsers allow it only after a press.
    pub fn start(kind: usize) -> Option<Self> {
        let (playing, samples) = (Self(AudioContext::new().ok()?), samples(kind));
        let buffer =
            playing.0.create_buffer(1, samples.len() as u32, SAMPLES_A_SECOND as f32).ok()?;
        buffer.copy_to_channel(&samples, 0).ok()?;
        let source = playing.0.create_buffer_source().ok()?;
        source.set_buffer(Some(&buffer));
        source.set_loop(true);
        source.connect_with_audio_node(&playing.0.destination()).ok()?;
        source.start().ok().map(|()| playing)
    }
}

impl Drop for AmbientLoop {
    fn drop(&mut self) {
        _ = self.0.close();
    }
}
