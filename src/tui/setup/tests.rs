use std::sync::Arc;

use super::*;
use crate::engine::{DiceMode, Game, Playable, Policy, Viewer};
use crate::force::Force;
use crate::rules::RULEBOOKS;
use crate::table::Map;
use crate::tui::testing::Harness;
use crate::{files, save};

/// `prepare` fills the home folder first.
fn new_game(prepare: impl FnOnce(&Home)) -> Harness {
    Harness::open(|cx| {
        prepare(&cx.home);
        Ok(Box::new(NewGame::new(&cx.home)))
    })
}

/// Goes down to the next row with this label.
fn row<'a>(screen: &'a mut Harness, label: &str) -> &'a mut Harness {
    for _ in 0..60 {
        if screen.press("Down").text().contains(&format!("▸{label}")) {
            return screen;
        }
    }
    panic!("no row `{label}` in\n{}", screen.text());
}

fn started(screen: &mut Harness) -> Game {
    let saves = screen.press("s q").stack.cx.home.saves();
    save::load(&save::list(&saves)[0].path)
        .unwrap()
        .saved
        .game()
        .clone()
}

fn own_force() -> Force {
    let rulebook = &RULEBOOKS[0];
    let usual = Request::new(rulebook)
        .resolve()
        .unwrap()
        .players
        .remove(0)
        .force;
    Force {
        name: "Mine".to_owned(),
        ..usual
    }
}

#[test]
fn every_scenario_of_every_game_is_ready_to_start_as_it_is_listed() {
    let mut screen = new_game(|_| {});
    for rulebook in &RULEBOOKS {
        row(&mut screen, "Scenario").assert_shows(rulebook.name);
        for _ in &rulebook.catalogue().scenarios {
            screen.assert_hides("This will not do").press("Right");
        }
        screen.press("Up Right");
    }
}

#[test]
fn what_is_chosen_reaches_the_save() {
    let mut screen =
        new_game(|home| files::write_text(&home.settings(), "(reactions: Never)").unwrap());
    row(&mut screen, "Name")
        .press("Enter")
        .type_text("Crimson")
        .press("Enter");
    row(&mut screen, "Deployment").press("Right");
    row(&mut screen, "Turns")
        .press("Enter 0 Enter")
        .assert_shows("from 1 to")
        .press("Ctrl-U 3 Enter");
    row(&mut screen, "Seed")
        .press("Enter Ctrl-U 7 Enter")
        .assert_draws_at_every_size();
    let game = started(&mut screen);
    let Setup {
        players,
        turns,
        seed,
        dice,
        ..
    } = &**game.setup();
    assert_eq!(
        (players[0].name.as_str(), *turns, *seed, *dice),
        ("Crimson", Some(3), Seed(7), DiceMode::Auto)
    );
    assert_eq!(game.view(Viewer::Public).turn(), 1);
    assert_eq!(game.standing().all()[0].policy, Policy::Never);
}

#[test]
fn a_player_s_own_force_and_map_are_on_offer() {
    let (force, map) = (own_force(), Map::open(48, 48).titled("Plain", ""));
    let mut screen = new_game(|home| {
        files::write_text(
            &home.forces(force.rules.as_str()).join("a.ron"),
            &force.to_string(),
        )
        .unwrap();
        files::write_text(&home.maps().join("a.ron"), &map.to_file()).unwrap();
    });
    row(&mut screen, "Map")
        .press("Right")
        .assert_shows("Plain (yours)");
    row(&mut screen, "Force").press("Enter 1");
    let game = started(&mut screen);
    assert_eq!(
        (&game.setup().players[0].force, &game.setup().map),
        (&force, &Arc::new(map))
    );
}

#[test]
fn an_illegal_force_says_why_it_cannot_start() {
    let mut force = own_force();
    force.units[0].models.push("nobody".parse().unwrap());
    let path = |home: &Home| home.forces(force.rules.as_str()).join("a.ron");
    let mut screen = new_game(|home| files::write_text(&path(home), &force.to_string()).unwrap());
    row(&mut screen, "Force")
        .press("Enter 1")
        .assert_shows("This will not do");
    screen
        .press("s")
        .assert_shows("This game cannot start")
        .assert_shows("nobody");
}
