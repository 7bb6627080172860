use super::*;
use crate::rules::sarcophagus::scenario::{self, Place};

#[test]
fn actions_cost_one_ap() {
    let mut game = fight(&["+rebel-yell @C2"], &["@C12"]);
    assert_eq!(
        game.play("shoot a.1 b.1", &[1])
            .play("prep a.1", &[])
            .of("a.1")
            .ap,
        1
    );
    assert!(
        game.refusal("ability a.1 rebel-yell")
            .contains("needs 2 AP")
    );
}

#[test]
fn move_then_run_then_sprint() {
    let mut game = fight(&["@C1"], &["@Z30"]);
    for (farthest, beyond) in [("C7", "C8"), ("C10", "C11"), ("C13", "C14")] {
        assert!(!game.accepts(&format!("move a.1 {beyond}")));
        game.play(&format!("move a.1 {farthest}"), &[]);
    }
    assert_eq!(game.of("a.1").pace, Pace::Sprinted);
}

#[test]
fn no_run_near_free_enemy() {
    let mut game = fight(&["@C1"], &["@C11"]);
    game.play("move a.1 C7", &[]);
    assert!(
        game.refusal("move a.1 C5").contains("must end engaging") && game.accepts("move a.1 C10")
    );
    let mut game = fight(&["@C1", "@C12"], &["@C11"]);
    assert!(game.play("move a.1 C7", &[]).accepts("move a.1 C5"));
}

#[test]
fn rof_limits_uses() {
    let mut game = firefight("+guardian-br", "");
    game.play("shoot a.1 b.1", &[1, 1])
        .play("shoot a.1 b.1", &[1, 1, 12]);
    assert!(game.refusal("shoot a.1 b.1").contains("RoF of 2"));
}

#[test]
fn full_rof_forces_ammo_check() {
    for (check, reloading) in [(4, 1), (5, 0)] {
        let mut game = tagged(&[]);
        game.play("shoot a.1 b.1", &[1])
            .play("shoot a.1 b.1", &[1, check]);
        assert_eq!(game.of("a.1").weapons[0].reloading, reloading);
        assert_eq!(game.accepts("reload a.1 infantry-rifle"), reloading == 1);
    }
}

#[test]
fn hands_limit_held_weapons() {
    let game = fight(&["+medkit @C2", "pillar-chief @E2"], &["@C3"]);
    assert_eq!(
        (game.of("a.1").held().len(), game.of("a.2").held().len()),
        (1, 2)
    );
    assert!(!game.accepts("fight a.1 b.1 survival-knife") && game.accepts("fight a.1 b.1"));
}

#[test]
fn overweight_weapon_slows_and_pins() {
    let mut game = firefight("+sort-rotary-cannon", "");
    assert_eq!(game.speed(model("a.1")), inches(4));
    assert!(
        game.play("move a.1 C3", &[])
            .refusal("shoot a.1 b.1")
            .contains("too heavy")
    );
    let mut game = firefight("+sort-rotary-cannon", "");
    assert!(
        game.play("shoot a.1 b.1", &[1])
            .refusal("move a.1 C3")
            .contains("too heavy")
    );
}

#[test]
fn swap_changes_held_weapons() {
    let mut game = fight(&["@C2"], &["@C3"]);
    game.play("swap a.1 survival-knife", &[6]);
    assert!(game.marks("a.1").contains(&"holds: Infantry Rifle".into()));
    game.play("swap a.1 survival-knife", &[7]);
    assert!(game.marks("a.1").contains(&"holds: Survival Knife".into()) && game.of("a.1").ap == 1);
}

#[test]
fn disengage_needs_grit() {
    let mut game = brawl("", "");
    assert!(!game.accepts("move a.1 J8"));
    game.play("disengage a.1", &[6]).play("disengage a.1", &[7]);
    assert!(!game.accepts("choose J6"));
    game.play("choose J7", &[]);
    assert_eq!(
        (game.at("a.1"), game.of("a.1").moves, game.of("a.1").ap),
        ("J7".into(), 1, 1)
    );
}

#[test]
fn stabilize_removes_one_status() {
    let mut game = fight(&["@C2", "sort-sweeper @C3", "@C6"], &["@C30"]);
    game.afflict("a.2", Status::Bleedout)
        .afflict("a.2", Status::Bleedout)
        .afflict("a.2", Status::Toxin)
        .afflict("a.3", Status::Toxin);
    assert!(!game.accepts("stabilize a.1 a.3"));
    assert_eq!(
        game.play("stabilize a.1 a.2", &[6]).of("a.2").body.statuses,
        [Status::Toxin]
    );
}

#[test]
fn rally_within_nine() {
    let mut game = fight(&["sort-sweeper @C2", "@C12", "@C13"], &["@Z30"]);
    game.afflict("a.2", Status::Panicked)
        .afflict("a.3", Status::Panicked);
    assert!(
        !game.accepts("rally a.1 a.3")
            && game
                .play("rally a.1 a.2", &[6])
                .of("a.2")
                .is(Status::Panicked)
    );
    assert!(
        !game
            .play("rally a.1 a.2", &[7])
            .of("a.2")
            .is(Status::Panicked)
    );
}

#[test]
fn interact_collects_and_loots() {
    let mut game = fight(&["@C2"], &["+medkit @C3", "+frag-grenades @D3", "@Z30"]);
    game.run(&[], &[], |cx| {
        crate::rules::sarcophagus::injury::remove(cx, model("b.1"), Exit::Killed)
    });
    game.slay("b.2", "a.1");
    assert!(!game.accepts("interact a.1 loot-frag-grenades"));
    game.play("interact a.1 loot-medkit", &[])
        .play("interact a.1 loot-infantry-rifle", &[]);
    assert_eq!(
        (game.of("a.1").gear.len(), game.of("a.1").weapons.len()),
        (1, 4)
    );
    assert!(!game.accepts("interact a.1 loot-infantry-rifle"));
}

#[test]
fn salvage_follows_its_carrier() {
    let mut game = fight(&["@G22"], &["@G23", "@Z30"]);
    game.run(&[], &[], scenario::set_out);
    assert_eq!(game.play("interact a.1 take-cache", &[]).score(1), 1);
    game.afflict("a.1", Status::Downed)
        .play("end", &[])
        .play("interact b.1 take-cache", &[]);
    assert_eq!((game.score(1), game.score(2)), (0, 1));
    game.run(&[], &[], |cx| {
        crate::rules::sarcophagus::injury::remove(cx, model("b.1"), Exit::Fled)
    });
    assert_eq!(game.state.prizes[0].place, Place::Claimed(seat(2)));
    game.slay("b.2", "a.1");
    assert_eq!(game.state.prizes[1].place, Place::Claimed(seat(1)));
}

fn watched(blue: &str) -> Game {
    let mut game = firefight("", blue);
    game.prepare("b.1");
    game
}

#[test]
fn prep_token_answers_enemy_action() {
    let mut game = firefight("", "");
    game.play("prep a.1", &[]);
    assert!(!game.accepts("prep a.1"));
    game.prepare("b.1").play("move a.1 C3", &[]);
    assert_eq!((game.asked(), game.at("a.1")), (2, "C2".into()));
    game.play("overwatch b.1 a.1", &[1]);
    assert!(game.at("a.1") == "C3" && game.of("a.1").has_prep && !game.of("b.1").has_prep);
}

#[test]
fn prep_get_down() {
    let mut game = watched("");
    assert!(
        game.play("shoot a.1 b.1", &[])
            .play("get-down b.1", &[])
            .needs(9)
    );
    game.dictate(&[1]).play("end", &[]);
    assert!(!game.of("b.1").is_under(Effect::GotDown));
}

#[test]
fn prep_brace() {
    let mut game = brawl("", "");
    assert!(
        game.prepare("b.1")
            .play("fight a.1 b.1", &[])
            .play("brace b.1", &[])
            .needs(9)
    );
    assert!(game.dictate(&[9, 1, 1]).needs(8));
}

#[test]
fn prep_reposition() {
    let mut game = fight(&["@C2"], &["@C20"]);
    game.prepare("b.1").play("shoot a.1 b.1", &[]);
    assert!(!game.accepts("reposition b.1 C24"));
    game.play("reposition b.1 C23", &[]);
    assert_eq!((game.of("a.1").ap, game.of("a.1").weapons[0].uses), (3, 0));
}

#[test]
fn prep_overwatch() {
    let mut game = watched("");
    assert!(
        game.play("move a.1 C3", &[])
            .play("overwatch b.1 a.1", &[])
            .needs(8)
    );
    game.dictate(&[8, 1, 2]);
    assert_eq!(
        (
            game.damage("a.1", Part::Legs),
            game.of("b.1").weapons[0].uses
        ),
        (2, 0)
    );
}

#[test]
fn prep_suppress() {
    let mut game = watched("");
    game.play("shoot a.1 b.1", &[])
        .play("suppress b.1 a.1", &[8, 7, 3, 1]);
    assert!(game.needs(8));
    assert_eq!(
        (
            game.speed(model("a.1")),
            game.damage("a.1", Part::Torso),
            game.of("a.1").armor_value()
        ),
        (inches(4), 0, 2)
    );
}

#[test]
fn prep_triage() {
    let mut game = fight(&["@C2"], &["@C12", "sort-sweeper @F12"]);
    game.prepare("b.1")
        .afflict("b.2", Status::Bleedout)
        .play("move a.1 C3", &[]);
    assert!(game.play("triage b.1 b.2", &[]).needs(7));
    assert!(!game.dictate(&[7]).of("b.2").is(Status::Bleedout));
}

#[test]
fn prep_countermeasures() {
    let mut game = watched("+frag-grenades +medkit");
    game.scar("b.1", Part::Legs, 1).play("move a.1 C3", &[]);
    assert!(!game.accepts("counter b.1 medkit b.1"));
    assert!(game.play("counter b.1 frag-grenades C3", &[]).needs(8));
}

#[test]
fn trait_quickdraw_swaps_after_the_last_ap() {
    let swaps = |red| {
        firefight(red, "")
            .wake("a.1", &[])
            .alter("a.1", |it| it.ap = 1)
            .play("prep a.1", &[])
            .accepts("swap a.1 survival-knife")
    };
    assert_eq!(["", "+quickdraw"].map(swaps), [false, true]);
}
