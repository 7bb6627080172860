use super::*;
use crate::engine::{Level, Playable, Seat, Viewer};
use crate::save;
use crate::tui::testing::Harness;

#[test]
fn every_entry_opens_draws_and_leads_back() {
    let mut screen = Harness::open(open);
    screen.assert_draws_at_every_size();
    for entry in ENTRIES {
        screen
            .press(&entry.key.to_string())
            .assert_hides("tabletop wargames, refereed");
        screen.assert_draws_at_every_size().press("Esc");
        // The guided battle is the one entry that opens on a game.
        if screen.text().contains("Back to the battle") {
            screen.press("Esc q");
        }
        screen.assert_shows("tabletop wargames, refereed");
    }
    assert!(screen.press("q").stack.is_empty());
}

#[test]
fn two_keys_begin_a_quick_battle_of_two_people_already_deployed() {
    for (index, rulebook) in RULEBOOKS.iter().enumerate() {
        let mut screen = Harness::open(open);
        screen
            .press("Enter")
            .press(&"Down ".repeat(index))
            .press("Enter");
        screen.press("q").assert_shows("Quick battle");
        let path = screen
            .stack
            .cx
            .home
            .saves()
            .join(format!("{}-1.ron", rulebook.id));
        let saved = save::load(&path).unwrap().saved;
        assert_eq!(
            saved.game().view(Viewer::Public).turn(),
            1,
            "{}",
            rulebook.id
        );
        assert_eq!(saved.game().record().computers, [None, None]);
    }
}

#[test]
fn the_computer_is_one_key_more() {
    let mut screen = Harness::open(open);
    screen
        .press("Enter Right")
        .assert_shows("the computer, normal")
        .press("Enter q");
    let saves = save::list(&screen.stack.cx.home.saves());
    let saved = save::load(&saves[0].path).unwrap().saved;
    assert_eq!(saved.game().computer(Seat::SECOND), Some(Level::Normal));
}
