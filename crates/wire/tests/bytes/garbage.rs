use combat::fight::Seat;
use emberwake_wire::{
    decode,
    fight::{Decoder, Encoder, Input},
    replay::Replay,
    room::{FromRoom, ToRoom},
};

use crate::{replays::format_1, stage::*};

fn spoil(sound: &[u8], below: &mut impl FnMut(usize) -> usize) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..=below(3) {
        let at = below(bytes.len());
        match below(3) {
            0 => bytes[at] = below(256) as u8,
            1 => bytes.insert(at, below(256) as u8),
            // The largest number that a cell holds.
            _ => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
        }
    }
    bytes
}

#[test]
fn a_body_that_is_cut_or_spoilt_never_panics_and_neither_does_the_next() {
    let (mut run, mut below) = (run("drowned-bell", Some(9), 0), dice(1));
    let (mut encoder, mut decoder, mut outcomes) = (Encoder::default(), Decoder::default(), [0; 2]);
    for _ in 0..30 {
        let (told, fight) = (play(&mut run, 40), run.fight());
        let sound = body(&mut encoder, &picture(fight), fight.own(Seat(1)), &told);
        let cut = (0..sound.len()).map(|length| sound[..length].to_vec());
        for bytes in cut.chain((0..200).map(|_| spoil(&sound, &mut below))) {
            let mut victim = decoder.clone();
            let is_read = victim.decode(&bytes).is_ok();
            assert_eq!(victim.picture().is_some(), is_read);
            _ = victim.decode(&sound);
            outcomes[usize::from(is_read)] += 1;
        }
        decoder.decode(&sound).unwrap();
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn random_bytes_never_panic() {
    let mut below = dice(2);
    for _ in 0..30_000 {
        let most = [4, 16, 256][below(3)];
        let bytes = Vec::from_iter((0..below(40)).map(|_| below(most) as u8));
        _ = (decode::<ToRoom>(&bytes), decode::<FromRoom>(&bytes), decode::<Input>(&bytes));
        _ = Decoder::default().decode(&bytes);
        _ = Replay::read(&[b"EMBERWAKE REPLAY\x01", &bytes[..]].concat());
    }
}

#[test]
fn a_replay_that_is_cut_is_refused_and_one_that_is_spoilt_never_panics() {
    let (sound, mut below) = (format_1(), dice(3));
    assert!((0..sound.len()).all(|length| Replay::read(&sound[..length]).is_err()));
    for _ in 0..400 {
        // Half of them in the floor plan, which is near the start.
        let (mut bytes, reach) = (sound.clone(), [300, sound.len()][below(2)]);
        bytes[below(reach)] = below(256) as u8;
        let Ok(Replay { legend, bodies }) = Replay::read(&bytes) else { continue };
        legend.into_content();
        let mut decoder = Decoder::default();
        bodies.iter().for_each(|body| drop(decoder.decode(body)));
    }
}
