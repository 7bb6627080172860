//! Moving, coherency, jumping and falling.

use super::*;
use crate::rules::vor::movement::shove;
use crate::table::Facing;

fn walker(scene: impl Fn(Scene<Vor>) -> Scene<Vor>) -> Game {
    scene(table(&[RIFLEMAN], &[BYSTANDER])).begin()
}

#[test]
fn move_cost_rounds_up_once() {
    let mut game = walker(|it| it);
    // 2.24" and 3.61" are 5.85", though each alone would be rounded up.
    game.play("move a L7", &[]).play("move a N10", &[]);
    assert_eq!(game.mp("a.1"), 4);
}

#[test]
fn terrain_multiplies_move_cost() {
    for (terrain, left) in [
        (Terrain::Road, 7),
        (Terrain::Scrub, 4),
        (Terrain::Rubble, 1),
    ] {
        let mut game = walker(|it| it.with(terrain, "A1:AV12"));
        assert_eq!(game.play("move a K8", &[]).mp("a.1"), left);
    }
    assert!(!walker(|it| it.with(Terrain::Rock, "A6:AV6")).accepts("move a K7"));
}

#[test]
fn models_pass_friends_never_enemies() {
    let gate = |scene: Scene<Vor>| {
        scene
            .with(Terrain::Wall, "A8:AV8")
            .with(Terrain::Open, "K8")
            .begin()
    };
    let past_a_friend = gate(table(&[RIFLEMAN, "commander @ K8"], &[BYSTANDER]));
    assert!(past_a_friend.accepts("move a K10") && !past_a_friend.accepts("move a K8"));
    assert!(!gate(table(&[RIFLEMAN], &["pup @ K8"])).accepts("move a K10"));
}

#[test]
fn facing_is_chosen_after_moving() {
    let mut game = walker(|it| it);
    game.play("move a K8 face nw", &[]);
    assert_eq!(
        (game.model("a.1").base.facing, game.mp("a.1")),
        (Facing::NorthWest, 7)
    );
}

#[test]
fn a_squad_moves_on_one_command() {
    let mut game = acting(&["3 standard-infantry @ K5, L5, M5"], &[BYSTANDER]);
    game.play("move a K9", &[]);
    assert_eq!(
        ["a.1", "a.2", "a.3"].map(|it| game.place(it)),
        ["K9", "L9", "M9"]
    );
}

#[test]
fn broken_coherency_forces_morale_test() {
    for (to, roll) in [("K9", "nothing"), ("K10", "guts 6-")] {
        let mut game = acting(&["2 standard-infantry @ K5, K6"], &[BYSTANDER]);
        game.play(&format!("move a.2 {to}"), &[]);
        assert!(!game.wants_die());
        assert_eq!(game.play("end", &[]).rolling(), roll);
    }
}

#[test]
fn coherency_spares_survivor_and_engaged() {
    let squad = "3 standard-infantry @ K5, L5, K20";
    assert_eq!(first_roll(&[squad], &["pup @ K22"], "end"), "guts 6-");
    assert_eq!(first_roll(&[squad], &["pup @ K21"], "end"), "nothing");

    let mut game = acting(&["2 standard-infantry @ K5, K20"], &[BYSTANDER]);
    game.arrange(|cx| cx.remove(model("a.2"), crate::engine::Fate::Killed, None))
        .start(&[]);
    assert_eq!(game.play("end", &[]).rolling(), "nothing");
}

#[test]
fn prone_model_only_stands_or_holds() {
    let mut game = acting(&[RIFLEMAN], &["pup @ K12"]);
    game.give("a.1", Status::Prone);
    assert!(!game.accepts("move a K6") && !game.accepts(RIFLE_SHOT) && game.accepts("hold a"));
    game.play("stand a", &[]);
    assert_eq!((game.mp("a.1"), game.accepts(RIFLE_SHOT)), (7, true));
}

#[test]
fn knockdown_on_five_or_less() {
    for (roll, falls) in [(5, true), (6, false)] {
        assert_eq!(
            walker(|it| it).play("jump a.1 K7", &[roll]).is_prone("a.1"),
            falls
        );
    }
}

#[test]
fn jump_costs_four_and_risks_knockdown() {
    let mut game = walker(|it| {
        it.with(Terrain::Chasm, "A6:AV6")
            .raised(Terrain::Open, 2, "M5")
    });
    assert!(!game.accepts("jump a.1 K8") && !game.accepts("jump a.1 M5"));
    game.play("jump a.1 K7", &[]).roll("footing 6+", 6);
    assert_eq!((game.place("a.1").as_str(), game.mp("a.1")), ("K7", 6));
    assert!(game.accepts("move a K9"));
}

#[test]
fn falling_hits_with_power_of_height() {
    let mut game = walker(|it| it.raised(Terrain::Roof, 5, "K5"));
    // No Armor Test: Power 5 against BOD 4.
    game.play("jump a.1 K7", &[5]).roll("damage 6-", 7);
    assert!(game.is_prone("a.1") && game.lives("a.1"));

    let mut unhurt = walker(|it| it.raised(Terrain::Roof, 5, "K5"));
    assert!(!unhurt.play("jump a.1 K7", &[6]).is_prone("a.1"));

    let mut pushed = walker(|it| it.raised(Terrain::Roof, 3, "K5"));
    pushed.call(&[3, 4], &[], |cx| shove(cx, model("a.1"), cell("K7"), None));
    assert!(!pushed.lives("a.1"));
}

#[test]
fn faller_also_hits_model_below() {
    let onto = |below| {
        table(&[RIFLEMAN], &[below, BYSTANDER])
            .raised(Terrain::Roof, 4, "K5")
            .begin()
    };
    let mut game = onto("pup @ K7");
    game.play("jump a.1 K7", &[])
        .roll("damage 5-", 9)
        .roll("damage 6-", 6);
    assert!(game.is_prone("a.1") && !game.lives("b.1"));

    let mut game = onto("apc @ K9 s");
    assert_eq!(game.play("jump a.1 K7", &[9]).rolling(), "nothing");
}

#[test]
fn climb_costs_one_mp_an_inch() {
    let tower = |height| {
        walker(move |it| {
            it.with(Terrain::Ladder, "K6")
                .raised(Terrain::Roof, height, "J7:L9")
        })
    };
    assert_eq!(tower(5).play("move a K7", &[]).mp("a.1"), 3);
    assert!(!tower(9).accepts("move a K7"));
}

#[test]
fn sheer_climb_limited_by_size() {
    let climbs = |climber, height, setting| {
        let scene = table(&[climber], &[BYSTANDER]).raised(Terrain::Roof, height, "H7:N12");
        scene.set("climbing", setting).begin().accepts("move a K8")
    };
    assert!(climbs("pup @ K5", 2, "sheer") && !climbs("pup @ K5", 3, "sheer"));
    assert!(climbs(RIFLEMAN, 3, "sheer") && !climbs(RIFLEMAN, 4, "sheer"));
    assert!(climbs("bull @ K5", 3, "sheer") && !climbs("bull @ K5", 4, "sheer"));
    assert!(!climbs(RIFLEMAN, 2, "stairs-only"));
}
