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

#[cfg(feature = "urban-war")]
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

#[cfg(feature = "urban-war")]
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
