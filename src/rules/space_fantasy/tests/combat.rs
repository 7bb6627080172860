//! Dice, hits, wounds, saves and Suppression.

use super::*;
use crate::dice::Tally;
use crate::engine::Roll;
use crate::rules::space_fantasy::need::{Need, Thrown};

fn successes(need: i32, count: usize, dice: &[i32]) -> Vec<bool> {
    let mut game = duel("fusilier", "fusilier", Shooting).at(Shooting);
    let need = Need::Die(Tally::new("hit", need));
    let thrown = game.call(dice, &[], |cx| {
        need.throw(cx, Roll::plain(unit("a"), "to hit"), count)
    });
    thrown.into_iter().map(|it| it != Thrown::Failed).collect()
}

fn riflemen(phase: Phase, prepare: impl Fn(&mut State)) -> String {
    needs(&duel("fusilier", "fusilier", phase).before(phase, prepare))
}

fn in_terrain(terrain: Terrain, prepare: impl Fn(&mut State)) -> String {
    let table = duel("fusilier", "fusilier", Shooting).with(terrain, "J23", "J23");
    needs(&table.before(Shooting, prepare))
}

#[test]
fn one_plus_fails_on_double_one() {
    assert_eq!(successes(0, 3, &[1, 1, 2, 2, 1]), [true, false, true]);
}

#[test]
fn seven_plus_needs_double_six() {
    assert_eq!(successes(8, 3, &[6, 6, 5, 6, 5]), [true, false, false]);
}

#[test]
fn die_rerolled_at_most_once() {
    // A third throw would find no die dictated.
    assert_eq!(successes(1, 1, &[1, 1]), [false]);
    assert_eq!(successes(9, 1, &[6, 6]), [true]);
}

#[test]
fn one_die_per_rate() {
    assert_eq!(plain("fusilier", "fusilier", Shooting), "2d6 4+ 2+ 3+");
    assert_eq!(
        plain("fusilier +repeater", "fusilier", Shooting),
        "4d6 4+ 2+ 3+"
    );
    assert_eq!(plain("fusilier", "fusilier", Melee), "1d6 4+ 2+ 5+");
}

#[test]
fn skill_difference_shifts_need() {
    assert_eq!(plain("fusilier", "thrall", Shooting), "2d6 3+ 2+ 3+");
    assert_eq!(plain("thrall", "spotter", Firefight), "2d6 6+ 2+ 5+");
    assert_eq!(plain("thrall", "spotter", Melee), "2d6 4+ 2+ 5+");
    assert_eq!(plain("grenadier", "thrall", Melee), "1d6 3+ 2+ 5+");
}

#[test]
fn concealed_target_harder_to_hit() {
    assert_eq!(in_terrain(Terrain::Smoke, |_| {}), "2d6 5+ 2+ 3+");
    let melee = duel("fusilier", "fusilier", Melee).with(Terrain::Woods, "J6", "J6");
    assert_eq!(needs(&melee.before(Melee, |_| {})), "1d6 4+ 2+ 5+");
}

#[test]
fn cowering_target_harder_to_hit() {
    assert_eq!(
        in_terrain(Terrain::Smoke, |it| it[unit("b")].cowering = true),
        "2d6 6+ 2+ 2+"
    );
}

#[test]
fn cowering_or_suppressed_firer_minus_two() {
    for (cowering, suppressed) in [(true, false), (false, true), (true, true)] {
        let prepare = |it: &mut State| {
            (it[unit("a")].cowering, it[unit("a")].suppressed) = (cowering, suppressed)
        };
        assert_eq!(riflemen(Shooting, prepare), "2d6 6+ 2+ 3+");
    }
}

#[test]
fn moving_spoils_aim() {
    let after_a_step = |firer| {
        let mut game = duel(firer, "fusilier", Shooting).at(Movement);
        game.play("move a J6", &[]);
        game
    };
    assert_eq!(needs(&after_a_step("fusilier")), "2d6 5+ 2+ 3+");
    assert_eq!(needs(&after_a_step("fusilier +repeater")), "4d6 6+ 2+ 3+");
    assert_asked(&after_a_step("gun-team"), 2, "move your units");
}

#[test]
fn hits_only_on_reachable_models() {
    let table = table()
        .red("fusilier +repeater", "J1")
        .blue("3 fusilier", "J38, J39, L37");
    let mut game = table.with(Terrain::Wall, "L36", "L36").at(Shooting);
    game.play("shoot a b", &kills(3, 1));
    assert_eq!(fallen(&game), "b.1");
}

#[test]
fn single_out_takes_every_hit() {
    let table = table().red("2 fusilier +long-rifle", "J5, K5");
    let mut game = table.blue("4 fusilier", "J23, K23, L23, M23").at(Shooting);
    game.play("aim a.1 long-rifle b b.2", &[])
        .play("aim a.2 long-rifle b b.2", &[]);
    game.play("shoot a b", &kills(2, 0));
    assert_eq!(fallen(&game), "b.2");
}

#[test]
fn hits_spread_evenly() {
    let table = table()
        .red("fusilier +repeater", "J5")
        .blue("3 fusilier", "J23, K23, L23");
    let mut game = table.asking_for_casualties().at(Shooting);
    game.play("shoot a b", &[6, 6, 6, 6]).play("hit b.2", &[]);
    assert!(!game.accepts("hit b.2"));
    // The third hit has only one place to go, and the fourth begins a new round.
    game.play("hit b.1", &[]);
    assert!(game.accepts("hit b.2"));
}

#[test]
fn hits_fall_on_the_cheapest_and_on_the_leader_last() {
    let table = table().red("fusilier", "J5");
    let squad = "sergeant, fusilier, fusilier, fusilier +repeater";
    let mut game = table.blue(squad, "J23, K23, L23, M23").at(Shooting);
    game.play("shoot a b", &kills(1, 1));
    assert_eq!(fallen(&game), "b.3");
}

#[test]
fn preferred_type_hit_first() {
    let shot = |kind: &str| {
        let table = table()
            .red("harpoon-team", "J5")
            .blue("sergeant, fusilier, gun-team", "J23, K23, L23");
        let mut game = table.at(Shooting);
        game.play(&format!("aim a.1 harpoon b {kind}"), &[])
            .play("shoot a b", &kills(1, 1));
        fallen(&game)
    };
    assert_eq!(shot("gun"), "b.3");
    assert_eq!(shot("trooper"), "b.2");
}

#[test]
fn wound_need_two_plus_protection() {
    assert_eq!(plain("fusilier", "oathbound", Shooting), "2d6 5+ 5+ 3+");
}

#[test]
fn massive_and_ap_cancel_to_zero() {
    // Massive 2 and AP 2, against Toughness 4 and Armor 1: the spare AP does nothing.
    assert_eq!(
        plain("fusilier +rocket-tube", "gravemaw", Shooting),
        "1d6 4+ 4+ 4+"
    );
    assert_eq!(
        plain("fusilier +rocket-tube", "fusilier", Shooting),
        "1d6 4+ 2+ 3+"
    );
}

#[test]
fn cover_save_depends_on_phase() {
    assert_eq!(riflemen(Shooting, |_| {}), "2d6 4+ 2+ 3+");
    assert_eq!(riflemen(Firefight, |_| {}), "2d6 4+ 2+ 5+");
}

#[test]
fn cover_and_cowering_improve_save() {
    assert_eq!(in_terrain(Terrain::Crater, |_| {}), "2d6 5+ 2+ 2+");
    assert_eq!(in_terrain(Terrain::Rubble, |_| {}), "2d6 5+ 2+ 1+");
    assert_eq!(
        in_terrain(Terrain::Rubble, |it| it[unit("b")].cowering = true),
        "2d6 6+ 2+ 0+"
    );
}

#[test]
fn high_explosive_erodes_save() {
    assert_eq!(
        plain("fusilier +long-rifle", "fusilier", Shooting),
        "1d6 4+ 2+ 4+"
    );
    let flames = table()
        .red("thrall +flame-projector", "J5")
        .blue("thrall", "J10");
    assert_eq!(needs(&flames.at(Firefight)), "1d6 4+ 2+ none");
}

#[test]
fn defensive_save_in_melee() {
    assert_eq!(plain("fusilier", "sergeant", Melee), "1d6 4+ 2+ 4+");
    assert_eq!(plain("oathbound", "sergeant", Melee), "2d6 3+ 2+ 5+");
    assert_eq!(plain("fusilier", "howitzer", Melee), "1d6 3+ 3+ 5+");
}

#[test]
fn unsaved_wound_kills_infantry() {
    for (save, expected) in [(3, "b.1"), (4, "")] {
        let mut game = duel("fusilier +rocket-tube", "gravemaw", Shooting).at(Shooting);
        game.play("shoot a b", &[4, 4, save]);
        assert_eq!(fallen(&game), expected);
    }
}

#[test]
fn mixed_unit_uses_commonest_skill() {
    let against = |models| {
        table()
            .red("fusilier", "J5")
            .blue(models, "J23, K23, L23, M23")
    };
    let to_hit = |table: Table| strikes(&table.at(Shooting), "a", "b")[0].to_hit.to_string();
    assert_eq!(to_hit(against("goad, 3 thrall")), "3+");
    assert_eq!(to_hit(against("2 goad, 2 thrall")), "4+");
    assert_eq!(
        to_hit(against("4 thrall").with(Terrain::Scrub, "J23", "J23")),
        "3+"
    );
    assert_eq!(
        to_hit(against("4 thrall").with(Terrain::Scrub, "J23", "K23")),
        "4+"
    );
}

fn five_under_fire() -> Game {
    let table = table()
        .red("fusilier +repeater", "J5")
        .red("fusilier", "P5");
    table
        .blue("5 fusilier", "J23, K23, L23, M23, N23")
        .at(Shooting)
}

#[test]
fn suppressed_at_half_in_wounds() {
    let mut game = five_under_fire();
    game.play("shoot a c", &[6, 6, 1, 1, 6, 6, 1, 1])
        .play("end", &[]);
    assert!(
        !game.state[unit("c")].suppressed,
        "two wounds of the three that five models need"
    );

    let mut game = five_under_fire();
    game.play("shoot a c", &[6, 6, 1, 1, 6, 6, 6, 6])
        .play("shoot b c", &[6, 1, 6, 6]);
    assert!(
        game.state[unit("c")].suppressed,
        "saved wounds count, from any number of units"
    );
}

#[test]
fn suppression_waits_for_phase_end() {
    let mut game = five_under_fire();
    game.play("shoot a c", &[6, 6, 6, 1, 6, 6, 6, 6, 6, 6]);
    assert!(!game.state[unit("c")].suppressed);
    game.play("end", &[]);
    assert!(game.state[unit("c")].suppressed);
}
