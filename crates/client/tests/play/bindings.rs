use combat::content::ContentPack;
use emberwake_client::bindings::{Bindings, Command, chord, key_name};
use terms::{Class, CombatRole, Keyword};

fn usual(class: Class) -> Bindings {
    Bindings::usual(&ContentPack::built_in().unwrap(), class)
}

#[test]
fn every_ability_of_every_class_has_a_key_and_a_button_and_only_healers_have_clicks() {
    let content = ContentPack::built_in().unwrap();
    for &class in Class::ALL {
        let bindings = Bindings::usual(&content, class);
        for slot in 0..content.class(class).unwrap().abilities.len() as u8 {
            let chords: Vec<_> = bindings.chords(Command::Slot(slot)).collect();
            assert!(chords[0].len() == 1 && chords[1].contains("Pad "), "{class:?}: {chords:?}");
        }
        assert_eq!(bindings.command("Left click").is_some(), class.role() == CombatRole::Healer);
    }
}

#[test]
fn a_chord_moves_to_its_new_command_and_only_shift_is_overlooked() {
    let mut bindings = usual(Class::Mossmender);

    bindings.bind(&chord([false; 3], key_name("KeyW")), Command::Slot(3));
    bindings.bind(&chord([true, false, true], key_name("Digit1")), Command::Rest);

    assert_eq!(Vec::from_iter(bindings.chords(Command::North)), ["Up"]);
    assert_eq!(bindings.command("Shift+W"), Some(Command::Slot(3)));
    assert_eq!(bindings.command("Ctrl+Shift+1"), Some(Command::Rest));
    assert_eq!(bindings.command("Ctrl+R"), None);
}

#[test]
fn saved_bindings_read_back_and_another_format_is_not_guessed_at() {
    let bindings = usual(Class::Brinespeaker);
    assert_eq!(Bindings::restore(&bindings.save()), Some(bindings));

    let first_format = Bindings::restore("1\nnorth I\ndance J\n\n4 Shift+Right click").unwrap();
    assert!(first_format.save().starts_with("2\nnorth I\n4 Shift+Right click\n14 C\n"));
    assert_eq!(Bindings::restore("1\nrest C").unwrap().command("C"), Some(Command::Rest));
    assert_eq!((Bindings::restore("3\nnorth I"), Bindings::restore("")), (None, None));
}
