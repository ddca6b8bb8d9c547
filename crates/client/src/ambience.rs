//! A table's six ambiences, each a loop of samples made from noise and a few tones.

use std::f32::consts::TAU;

pub const SAMPLES_A_SECOND: usize = 22_050;
const SECONDS: usize = 12;
/// The end is faded into the start over this many samples, so that the seam does not click.
const SEAM: usize = SAMPLES_A_SECOND / 2;
const LOUDEST: f32 = 0.35;

/// `kind` is in the order rain, wind, surf, hearth, cavern, drums.
pub fn samples(kind: usize) -> Vec<f32> {
    let (length, mut state) = (SECONDS * SAMPLES_A_SECOND, 0x9e37_79b9_u32);
    let mut noise = move || {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        state as f32 / 2_147_483_648.0 - 1.0
    };
    let (mut low, mut band, mut ring, mut pitch) = (0.0_f32, 0.0_f32, 0.0_f32, 0.0);
    let mut sample = |index: usize| {
        let (time, white, luck) = (index as f32 / SAMPLES_A_SECOND as f32, noise(), noise());
        let swell = |times: f32| 0.5 - 0.5 * (TAU * times * time / SECONDS as f32).cos();
        // How dark the noise is, how many drops or sparks come in a second, and how fast each dies.
        let (dark, often, fading) = match kind {
            0 => (0.35, 30.0, 0.99),
            1 => (0.08 + 0.1 * swell(2.0) + 0.04 * swell(5.0), 0.0, 0.0),
            2 => (0.03 + 0.25 * swell(2.0).powi(3), 0.0, 0.0),
            3 => (0.015, 9.0, 0.985),
            4 => (0.006, 0.7, 0.9996),
            _ => (0.01, 0.0, 0.0),
        };
        ring *= fading;
        if (luck + 1.0) * (SAMPLES_A_SECOND as f32) < 2.0 * often {
            (ring, pitch) = (0.4 + 0.6 * white.abs(), 700.0 + 900.0 * white.abs());
        }
        if kind == 1 {
            band += dark * (white - low - 0.3 * band);
            low += dark * band;
        } else {
            low += dark * (white - low);
        }
        let tone = |hertz: f32| (TAU * hertz * time).sin();
        match kind {
            0 => low + 0.4 * ring * white,
            1 => band * (0.3 + swell(2.0)),
            2 => low * (0.3 + swell(2.0)),
            3 => 2.0 * low + ring * white,
            4 => 4.0 * low + 0.06 * tone(55.0) * swell(3.0) + 0.3 * ring * tone(pitch),
            _ => {
                let (beat, since) = ((time / 0.375) as usize % 8, time % 0.375);
                let force = [1.0, 0.0, 0.5, 0.4, 0.9, 0.0, 0.5, 0.0][beat];
                low + force * (-11.0 * since).exp() * (TAU * (95.0 - 60.0 * since) * since).sin()
            }
        }
    };
    let mut all = Vec::from_iter((0..length + SEAM).map(&mut sample));
    for index in 0..SEAM {
        let share = index as f32 / SEAM as f32;
        all[index] = all[index] * share + all[length + index] * (1.0 - share);
    }
    all.truncate(length);
    let scale = LOUDEST / all.iter().fold(f32::EPSILON, |most, it| most.max(it.abs()));
    all.iter_mut().for_each(|it| *it *= scale);
    all
}
