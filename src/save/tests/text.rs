use super::{game, later};
use crate::engine::Playable;
use crate::save::{from_text, to_text};

fn complaint(text: &str) -> String {
    from_text(text).err().unwrap().to_string()
}

#[test]
fn a_game_is_read_as_it_was_written() {
    let text = to_text(&later());
    let loaded = from_text(&text).unwrap();
    assert_eq!(loaded.went_back, None);
    assert_eq!(loaded.saved.game().record(), later().record());
    assert_eq!(to_text(&loaded.saved), text);
}

#[test]
fn the_format_comes_first_and_each_command_has_a_line() {
    let text = to_text(&later());
    assert!(text.starts_with("(\nformat: 1,\nsummary: "));
    let commands = text.lines().filter(|line| line.starts_with("(act:"));
    assert_eq!(commands.count(), 3);
}

#[test]
fn each_kind_of_wrong_file_is_told_apart() {
    let text = to_text(&game());
    assert_eq!(complaint(""), "the file is empty");
    assert!(complaint("(rules: \"drill\")").starts_with("this is not a saved game"));
    assert!(complaint("(format: 7, <anything>").starts_with("it is in save format 7"));
    assert!(complaint(&text[..text.len() / 2]).starts_with("the save is damaged: line "));
    assert!(complaint(&text.replace("faces:[6]", "faces:[5]")).ends_with("its checksum"));
}
