use emberwake_client::ambience::samples;

#[test]
fn each_ambience_is_audible_never_loud_and_unlike_the_rest() {
    let all = [0, 1, 2, 3, 4, 5].map(samples);
    for (kind, sound) in all.iter().enumerate() {
        let power = sound.iter().map(|it| it * it).sum::<f32>() / sound.len() as f32;
        assert!((0.01..0.2).contains(&power.sqrt()), "{kind}: {}", power.sqrt());
        assert!(sound.iter().all(|it| it.abs() < 0.36) && !all[..kind].contains(sound));
    }
}
