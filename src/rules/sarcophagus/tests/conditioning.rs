use super::*;
use crate::rules::sarcophagus::{checks, injury, morale, traits};

#[test]
fn trait_terminator() {
    let mut game = firefight("", "+terminator");
    let fighter = game.hurt("b.1", Part::Legs, 3, &[1]).of("b.1");
    assert_eq!(
        (fighter.vit(), fighter.movement(0), fighter.grit()),
        (3, inches(6), 8)
    );
    let fighter = game.hurt("b.1", Part::Legs, 3, &[12]).of("b.1");
    assert_eq!(
        (
            fighter.vit(),
            fighter.movement(0),
            fighter.is(Status::Bleedout)
        ),
        (3, inches(4), false)
    );
}

#[test]
fn trait_tenacious() {
    let mut game = fight(&["+medkit @C2", "+tenacious @C3"], &["@C30"]);
    game.alter("a.2", |it| it.body.vit_lost = 2)
        .afflict("a.2", Status::Toxin)
        .scar("a.2", Part::Arms, 3)
        .scar("a.2", Part::Torso, 3);
    assert_eq!(game.play("stabilize a.1 a.2", &[7]).of("a.2").vit(), 2);
    assert_eq!(
        game.play("use a.1 medkit a.2", &[1])
            .of("a.2")
            .hurt_parts()
            .count(),
        0
    );
}

#[test]
fn trait_indomitable() {
    assert_eq!(
        firefight("", "+indomitable")
            .hurt("b.1", Part::Legs, 6, &[1, 12])
            .of("b.1")
            .grit(),
        8
    );
}

#[test]
fn trait_undying() {
    let mut game = firefight("", "+undying");
    assert!(
        !game
            .afflict("b.1", Status::Bleedout)
            .wake("b.1", &[])
            .of("b.1")
            .is(Status::Bleedout)
    );
    game.run(&[2, 3], &[], |cx| injury::shock(cx, model("b.1")));
    assert_eq!(game.of("b.1").body.shock_turns, 1 + 5);
}

#[test]
fn trait_decisive() {
    let mut game = fight(&["@C2"], &["+decisive @C12", "@Z30"]);
    assert!(
        game.prepare("b.2")
            .play("move a.1 C3", &[])
            .play("overwatch b.1 a.1", &[])
            .needs(6)
    );
    assert!(!game.dictate(&[1]).of("b.2").has_prep);
    let mut game = fight(&["+decisive @C2", "@E2", "@G2"], &["@Z30"]);
    assert!(
        game.prepare("a.2")
            .play("relay a.1 a.2 a.3", &[])
            .of("a.3")
            .has_prep
    );
}

#[test]
fn trait_champion() {
    let mut game = fight(&["sort-sweeper +champion @C2", "@C15", "@C16"], &["@Z30"]);
    game.alter("a.1", |it| it.body.grit_lost = 3);
    assert!(
        game.passes_grit("a.1", &[1, 9])
            && game.passes_grit("a.2", &[6])
            && !game.passes_grit("a.3", &[6])
    );
}

#[test]
fn trait_strapping() {
    assert_eq!(
        firefight("+strapping", "")
            .play("swap a.1 infantry-rifle-survival-knife", &[])
            .need(),
        7
    );
}

#[test]
fn trait_protector() {
    let mut game = fight(&["+protector @C2", "@D12"], &["@C12"]);
    assert!(!game.play("shoot a.1 b.1", &[1]).wants_die());
    assert!(
        !game
            .play("shoot a.1 b.1", &[6, 1, 1])
            .play("choose a.2", &[])
            .is_engaged(model("a.2"))
    );
}

#[test]
fn trait_valorous() {
    let mut game = firefight("+valorous", "");
    game.run(&[], &[], |cx| morale::test(cx, model("a.1")));
    assert!(!game.of("a.1").is(Status::Panicked));
}

#[test]
fn trait_brutality() {
    let mut game = fight(&["+brutality @T2"], &["@T12"]);
    assert!(
        game.scar("b.1", Part::Arms, 5)
            .play("shoot a.1 b.1", &[6, 4, 1, 12, 1])
            .of("b.1")
            .is(Status::Panicked)
    );
}

#[test]
fn trait_technician() {
    let game = firefight("", "+technician");
    assert_eq!(
        (game.of("b.1").armor_value(), save_of(&game.attack())),
        (3, 8)
    );
}

#[test]
fn trait_second_wind() {
    let mut game = brawl("+second-wind", "");
    game.alter("a.1", |it| it.body.vit_lost = 2)
        .play("begin a.1", &[7]);
    assert_eq!(
        (game.of("a.1").grit(), game.need(), game.speed(model("a.1"))),
        (5, 5, inches(8))
    );
}

#[test]
fn trait_cant_take_it_with_you() {
    let cost = |red| firefight(red, "").of("a.1").profile.cost.0;
    assert_eq!(
        [
            cost("+cant-take-it-with-you +stabilizer"),
            cost("+cant-take-it-with-you +telescoping-optic")
        ],
        [20, 40]
    );
}

#[test]
fn trait_it_wont_die() {
    let mut game = firefight("", "+it-wont-die");
    game.run(&[1], &[], |cx| traits::before_deployment(cx, model("b.1")));
    game.play("shoot a.1 b.1", &[12])
        .play("yes", &[1])
        .play("shoot a.1 b.1", &[12])
        .play("yes", &[1]);
    assert!(
        game.play("shoot a.1 b.1", &[12])
            .question()
            .prompt()
            .contains("location")
    );
}

#[test]
fn trait_melty_blood() {
    let mut game = brawl("+melty-blood", "");
    assert_eq!(
        game.hurt("a.1", Part::Legs, 3, &[12, 4, 2])
            .damage("b.1", Part::Arms),
        2
    );
    assert!(game.attack().blow.negation == 1 && game.attack().blow.mode.has(Tag::Poison));
}

#[test]
fn trait_tonight_you() {
    let mut game = fight(&["+tonight-you @C2"], &["@C12", "@E12"]);
    game.run(&[], &["choose b.2"], |cx| {
        traits::after_deployment(cx, model("a.1"))
    });
    let figures = |target| {
        let attack = game.attack_with("a.1", target, false);
        (attack.to_hit.rerolls(5), attack.blow.negation)
    };
    assert_eq!(["b.1", "b.2"].map(figures), [(false, 1), (true, 2)]);
}

#[test]
fn trait_no_sell() {
    let mut game = fight(&["+no-sell @T12"], &["@T18", "@T30"]);
    assert!(
        game.hurt("a.1", Part::Legs, 3, &[12, 6])
            .of("b.1")
            .is(Status::Panicked)
    );
}

#[test]
fn trait_hype_man() {
    let mut game = fight(&["+hype-man @C2", "@E2"], &["@C12"]);
    assert_eq!(
        game.alter("a.2", |it| it.body.grit_lost = 2)
            .play("shoot a.1 b.1", &[6, 1, 3, 12])
            .of("a.2")
            .grit(),
        8
    );
}

#[test]
fn trait_iron_discipline() {
    let mut game = fight(&["+iron-discipline @C2", "@E2"], &["@C12"]);
    assert!(!game.scar("a.2", Part::Legs, 6).is_shaken(unit("a")));
    assert!(game.run(&[1], &["yes"], |cx| checks::tests_grit(
        cx,
        model("a.2"),
        "test"
    )));
    assert!(!game.passes_grit("a.2", &[1]));
}
