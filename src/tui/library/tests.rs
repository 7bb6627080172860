use std::fs::File;
use std::time::SystemTime;

use super::*;
use crate::engine::{Game, Source};
use crate::rules::{RULEBOOKS, Request};
use crate::save::SaveFile;
use crate::table::Map;
use crate::tui::testing::Harness;

fn library<S: Shelf>(shelf: S, prepare: impl FnOnce(&Home)) -> Harness {
    Harness::open(|cx| {
        prepare(&cx.home);
        Ok(Box::new(Library::new(shelf, &cx.home)))
    })
}

fn game() -> Game {
    Request::quick_battle(&RULEBOOKS[0]).start().unwrap()
}

fn store(game: &Game, name: &str, hours_ago: u64, home: &Home) {
    fs::create_dir_all(home.saves()).unwrap();
    let path = home.saves().join(format!("{name}.ron"));
    SaveFile::create(&path, game).unwrap();
    let then = SystemTime::now() - Duration::from_secs(hours_ago * 3600);
    File::options()
        .write(true)
        .open(path)
        .unwrap()
        .set_modified(then)
        .unwrap();
}

fn three_games(home: &Home) {
    let mut game = game();
    store(&game, "older", 50, home);
    store(&game, "latest", 1, home);
    game.concede(Source::Person).unwrap();
    store(&game, "finished", 2, home);
}

#[test]
fn continue_has_the_latest_open_game_selected() {
    let mut screen = library(Games::ToContinue, three_games);
    screen
        .assert_shows("▸latest")
        .assert_shows("2 days ago")
        .assert_hides("finished");
    screen.assert_draws_at_every_size().press("Enter q");
    assert!(
        screen
            .stack
            .close()
            .unwrap()
            .unwrap()
            .ends_with("latest.ron")
    );
}

#[test]
fn replay_lists_finished_games_too() {
    let mut screen = library(Games::ToReplay, three_games);
    screen
        .press("Down")
        .assert_shows("▸finished")
        .assert_shows("over");
    screen
        .press("Enter End")
        .assert_shows("concedes")
        .press("Esc")
        .assert_shows("▸finished");
}

#[test]
fn a_game_is_renamed_but_never_over_another_and_deleted_only_when_confirmed() {
    let mut screen = library(Games::ToContinue, three_games);
    screen
        .press("r Ctrl-U")
        .type_text("Older")
        .press("Enter")
        .assert_shows("already")
        .press("Esc");
    screen
        .press("r Ctrl-U")
        .type_text("Club night")
        .press("Enter")
        .assert_shows("▸club-night");
    let path = screen.stack.cx.home.saves().join("club-night.ron");
    screen.press("d Enter");
    assert!(path.exists());
    screen.press("d 2").assert_shows("▸older");
    assert!(!path.exists());
}

#[test]
fn a_damaged_file_is_named_and_hides_no_other() {
    let mut screen = library(Games::ToContinue, |home| {
        three_games(home);
        fs::write(home.saves().join("broken.ron"), "(format: 1,").unwrap();
    });
    screen
        .assert_shows("▸broken")
        .assert_shows("cannot be read")
        .assert_shows("older");
    screen.press("Enter").assert_shows("That cannot be done");
}

#[test]
fn an_empty_shelf_leads_to_a_new_game() {
    let mut screen = library(Games::ToContinue, |_| {});
    screen
        .assert_draws_at_every_size()
        .press("Enter n")
        .assert_shows("Start the battle");
}

#[test]
fn a_built_in_map_is_saved_as_a_copy_which_can_be_renamed() {
    let mut screen = library(Maps, |_| {});
    screen
        .assert_hides("delete")
        .press("Enter Space s Ctrl-U")
        .type_text("Mine")
        .press("Enter Esc");
    screen
        .assert_shows("▸Mine")
        .press("r")
        .type_text(" too")
        .press("Enter");
    let map: Map = files::read_ron(&screen.stack.cx.home.maps().join("mine-too.ron")).unwrap();
    assert_eq!(map.name(), "Mine too");
}

#[test]
fn a_copy_never_takes_the_place_of_a_built_in_map() {
    let mut screen = library(Maps, |_| {});
    screen.press("Enter Space s").assert_shows("My City");
    screen
        .press("Ctrl-U")
        .type_text("Outpost")
        .press("Enter")
        .assert_shows("a built-in one has that name");
}

#[test]
fn every_stock_force_is_listed_with_its_price() {
    let mut screen = library(Forces, |_| {});
    for rulebook in &RULEBOOKS {
        for (_, force) in rulebook.stock_forces() {
            let price = format!("{} pts", rulebook.check_force(force).points());
            screen
                .assert_shows(&format!("▸{}", force.name))
                .assert_shows(&price)
                .press("Down");
        }
    }
}
