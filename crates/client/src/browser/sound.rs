//! Every sound, made from oscillators as it is needed.

use combat::fight::{Event, EventKind};
use terms::School;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, OscillatorType};

use crate::{Sight, narration};

/// A tone that slides from one pitch to another while it dies away.
#[derive(Clone, Copy)]
struct Note {
    wave: OscillatorType,
    hertz: [f32; 2],
    wait: f64,
    lasts: f64,
    volume: f32,
}

/// Browsers allow sound only after a press, so it is opened at the first sound that follows one.
#[derive(Default)]
pub struct Speaker(Option<AudioContext>);

impl Drop for Speaker {
    fn drop(&mut self) {
        _ = self.0.as_ref().map(AudioContext::close);
    }
}

impl Speaker {
    /// One sound a frame, so that a sweep of five enemies is no louder than a blow at one.
    pub fn hear(&mut self, sight: &Sight, events: &[Event]) {
        let sounds = events.iter().map(|event| notes(sight, event));
        let Some(notes) = sounds.max_by_key(Vec::len).filter(|notes| !notes.is_empty()) else {
            return;
        };
        self.0 = self.0.take().or_else(|| AudioContext::new().ok());
        if let Some(context) = &self.0 {
            _ = notes.into_iter().try_for_each(|note| play(context, note));
        }
    }
}

fn notes(sight: &Sight, event: &Event) -> Vec<Note> {
    use OscillatorType::{Sawtooth, Sine, Square, Triangle};
    let note = |wave, hertz, lasts, volume| Note { wave, hertz, wait: 0.0, lasts, volume };
    let tune = |wave, pitches: &[f32], apart: f64| -> Vec<Note> {
        let each = |(index, &pitch): (u8, &f32)| Note {
            wait: f64::from(index) * apart,
            ..note(wave, [pitch; 2], 2.5 * apart, 0.1)
        };
        (0..).zip(pitches).map(each).collect()
    };
    let (is_by_me, is_on_me) = (sight.is_me(event.source), sight.is_me(event.target));
    match event.kind {
        EventKind::BossDefeated => tune(Triangle, &[392.0, 494.0, 587.0, 784.0], 0.16),
        EventKind::Wiped => tune(Triangle, &[294.0, 247.0, 196.0, 147.0], 0.25),
        _ if narration::warning(sight, event).is_some() => {
            tune(Triangle, &[660.0, 466.0, 660.0], 0.1)
        }
        EventKind::Died if sight.credited(event.target) == event.target => {
            tune(Sine, &[220.0, 147.0], 0.2)
        }
        _ if event.is_periodic => Vec::new(),
        EventKind::Heal if is_by_me => tune(Sine, &[784.0, 1_047.0], 0.07),
        EventKind::Dispelled | EventKind::Interrupted(_) if is_by_me => {
            vec![note(Sine, [700.0, 1_500.0], 0.15, 0.08)]
        }
        EventKind::Damage if is_on_me => vec![note(Triangle, [130.0, 55.0], 0.14, 0.16)],
        EventKind::Damage if is_by_me => {
            vec![match event
                .ability
                .map_or(School::Physical, |id| sight.content.abilities[id].school)
            {
                School::Physical => note(Square, [190.0, 70.0], 0.06, 0.03),
                School::Arcane => note(Sine, [520.0, 1_040.0], 0.16, 0.06),
                School::Fire => note(Sawtooth, [260.0, 90.0], 0.2, 0.04),
                School::Frost => note(Triangle, [1_700.0, 1_100.0], 0.12, 0.05),
                School::Holy => note(Sine, [880.0, 990.0], 0.25, 0.06),
                School::Nature => note(Triangle, [330.0, 440.0], 0.12, 0.07),
                School::Shadow => note(Sawtooth, [110.0, 150.0], 0.22, 0.04),
            }]
        }
        _ => Vec::new(),
    }
}

fn play(context: &AudioContext, note: Note) -> Result<(), JsValue> {
    let (oscillator, gain) = (context.create_oscillator()?, context.create_gain()?);
    let start = context.current_time() + note.wait;
    oscillator.set_type(note.wave);
    for (parameter, [from, to]) in
        [(oscillator.frequency(), note.hertz), (gain.gain(), [note.volume, 0.001])]
    {
        parameter
            .set_value_at_time(from, start)?
            .exponential_ramp_to_value_at_time(to, start + note.lasts)?;
    }
    oscillator.connect_with_audio_node(&gain)?.connect_with_audio_node(&context.destination())?;
    oscillator.start_with_when(start)?;
    oscillator.stop_with_when(start + note.lasts)
}
