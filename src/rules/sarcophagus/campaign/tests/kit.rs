use super::super::aftermath::after_action;
use super::super::spoils::{self, Armory};
use super::*;

fn reporting(showing: Showing) -> Report {
    Report {
        showings: vec![showing],
        ..Report::default()
    }
}

#[test]
fn bonded_drone_leash_loses_a_destroyed_drone() {
    let mut game = camp(&["watch-vigilant +lilim-drone"], &[]);
    let drone = Id::new("lilim-drone");
    let report = reporting(Showing {
        kit: vec![drone.clone()],
        lost_drones: vec![drone],
        ..showing(1, Lot::StillStanding)
    });
    assert!(game.kit("a.2").contains(&"lilim-drone"));
    game.fought("escalation", &report, &[7]);
    assert!(!game.kit("a.2").contains(&"lilim-drone"));
    assert!(game.chest(RED).is_empty());
}

#[test]
fn interact_collects_and_loots_the_dead_for_good() {
    let mut game = camp(&["watch-vigilant +frag-grenades +smoke-grenades"], &[]);
    let report = reporting(Showing {
        kit: vec![Id::new("smoke-grenades")],
        ..showing(1, Lot::Killed)
    });
    game.fought("escalation", &report, &[]);
    let kit = game.kit("a.2");
    assert!(kit.contains(&"smoke-grenades") && !kit.contains(&"frag-grenades"));
}

#[test]
fn innate_sentinel_frame_is_never_lost() {
    let mut game = camp(&["rampart-sentinel"], &[]);
    game.call(&[7], &[], |cx| {
        after_action(cx, RED, vec![(model("a.2"), Lot::LeftBehind)])
    });
    let kit = game.kit("a.2");
    assert!(kit.contains(&"sentinel-suit") && !kit.contains(&"avenger-hmg"));
}

#[test]
fn abductor_items_are_on_sale_only_with_an_abductor() {
    let sells_chains = |blue| {
        spoils::wares(&camp(&[], &[blue]), BLUE, Armory::Own).contains(&owned("binding-chains"))
    };
    assert_eq!(["abductor", "brood"].map(sells_chains), [true, false]);
}
