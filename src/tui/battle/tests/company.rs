//! A company a side, without drudgery.

use super::*;
use crate::engine::{Event, Purpose, Seat, Subject, Viewer};

/// Advances with every unit and takes the first choice at every other question, as far as the
/// next player's Movement phase. Returns how many keys that took, the cursor's apart.
fn play_a_player_turn(table: &mut Sitting) -> usize {
    let phase = |table: &Sitting| {
        let title = table.text().lines().next().unwrap().to_owned();
        ["Red: Movement", "Blue: Movement"]
            .into_iter()
            .find(|phase| title.contains(phase))
    };
    let own = phase(table);
    let is_over = |table: &Sitting| phase(table).is_some_and(|phase| Some(phase) != own);
    let keys = (1..1000).find(|_| {
        if table.text().contains("Tab advance") {
            table.press("Tab");
        }
        table.press("Enter");
        is_over(table)
    });
    keys.expect("the turn ends")
}

#[test]
fn a_companys_whole_player_turn_takes_at_most_150_keys() {
    let game = deployed(&request("space-fantasy"));
    let view = game.view(Viewer::Public);
    assert!(view.on_table().count() > 200);
    let mut table = Sitting::at(&game);
    table.resize(120, 40);
    while !table.text().contains("move your units") {
        table.press("Enter");
    }
    for _ in 0..2 {
        let keys = play_a_player_turn(&mut table);
        assert!(keys <= 150, "{keys} keys");
    }

    let played = table.saved();
    let actors = |purpose| {
        let actions = played
            .journal()
            .events()
            .filter_map(move |event| match event {
                Event::Began(action) if action.purpose == purpose => Some(action.actor),
                _ => None,
            });
        actions.collect::<Vec<Subject>>()
    };
    let (movers, shooters) = (actors(Purpose::Move), actors(Purpose::Shoot));
    for seat in [Seat::FIRST, Seat::SECOND] {
        let count = |actors: &[Subject]| {
            actors
                .iter()
                .filter(|&&it| view.owner(it) == Some(seat))
                .count()
        };
        let units = view.units_of(seat).count();
        assert!(
            count(&movers) >= units - 2,
            "{} of {units} moved",
            count(&movers)
        );
        assert!(
            count(&shooters) >= units / 3,
            "{} of {units} fired",
            count(&shooters)
        );
    }
}
