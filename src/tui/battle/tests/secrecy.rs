//! Two games that differ only in one seat's secret look the same to the other.

use ratatui::buffer::Buffer;

use super::*;
use crate::engine::{Seat, Viewer};
use crate::tui::testing::text_of;

/// Every page that could give something away, and the table at both zooms.
const TOUR: &str =
    "? Esc z Tab i Esc r Down Down End Esc b Esc g Esc x Tab Tab Tab v i Esc Esc z : Tab Esc o Esc";

/// Each frame from resuming the game, through the hand-over screen and the tour, at two sizes.
fn frames(game: &Game) -> Vec<Buffer> {
    let mut table = Sitting::at(game);
    let mut frames = vec![table.buffer().clone()];
    if table.text().contains("takes the keyboard") {
        table.press("Enter");
    }
    for (width, height) in [(80, 24), (160, 50)] {
        frames.push(table.resize(width, height).buffer().clone());
        for key in TOUR.split(' ') {
            frames.push(table.press(key).buffer().clone());
        }
    }
    frames
}

/// Both games wait for a seat other than `keeper`.
#[track_caller]
fn assert_secret_is_kept(keeper: Seat, [one, other]: [Game; 2]) {
    let own = Viewer::Seat(keeper);
    assert!(one.view(own) != other.view(own), "there is no secret");
    assert_ne!(one.question().unwrap().seat(), keeper);
    for (one, other) in frames(&one).iter().zip(&frames(&other)) {
        assert!(one == other, "{}\n{}", text_of(one), text_of(other));
    }
}

#[test]
fn sealed_orders_show_in_no_frame() {
    let orders = [
        &["all snap-fire", "done"][..],
        &["all lock-fire", "over-watch a.1", "done"],
    ];
    let games = orders.map(|orders| {
        let mut game = deployed(&request("urban-war"));
        play(&mut game, orders);
        game
    });
    assert_secret_is_kept(Seat::FIRST, games);
}

#[test]
fn nothing_of_giving_orders_is_left_on_screen_for_the_next_seat() {
    let [one, other] = ["3 Enter", "4 x L Esc Tab Tab 1 e"].map(|keys| {
        let mut table = Sitting::at(&deployed(&request("urban-war")));
        table
            .press("Enter")
            .press(keys)
            .assert_shows("Blue  takes the keyboard");
        let hand_over = table.buffer().clone();
        (
            hand_over,
            table.press("Enter").wait_for(" saved").buffer().clone(),
        )
    });
    assert!(one == other, "{}\n{}", text_of(&one.1), text_of(&other.1));
}

#[test]
fn what_hidden_defenders_carry_shows_in_no_frame() {
    use crate::rules::ForceChoice;

    let request = Request {
        scenario: Some(Id::new("break-through")),
        ..request("sarcophagus")
    };
    let deployed = deployed(&request);
    // They are identified as soon as an attacker sees them, so go back to before that.
    let hidden_seat = |game: &Game| {
        let mut models = game.view(Viewer::Public).on_table();
        let seat = models.find(|model| model.card.model.is_none())?.seat;
        seat.filter(|&seat| seat != game.question().unwrap().seat())
    };
    let (defender, one) = (0..deployed.journal().commands())
        .rev()
        .map(|commands| deployed.branch(commands).unwrap())
        .find_map(|game| Some((hidden_seat(&game)?, game)))
        .unwrap();

    let players = one.setup().players.iter();
    let mut forces: Vec<_> = players.map(|player| player.force.clone()).collect();
    let leader = &mut forces[defender.index()].units[0].models[0];
    *leader = format!("{leader} +smoke-grenades").parse().unwrap();
    let forces = forces.into_iter().map(ForceChoice::Vouched).collect();
    let mut other = Request { forces, ..request }.start().unwrap();
    for act in one
        .journal()
        .moments()
        .iter()
        .filter_map(|moment| moment.act.as_ref())
    {
        if let Deed::Answer(command) = &act.deed {
            other.answer(command, act.source).unwrap();
        }
    }
    assert_secret_is_kept(defender, [one, other]);
}
