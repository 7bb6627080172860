use super::*;
use crate::rules::sarcophagus::traits;

fn supplied(red: &str, blue: &str) -> Game {
    let mut game = fight(&[red, "greyhide +skulker +gogogo @A1", "@Z2"], &[blue]);
    game.run(&[], &[], |cx| traits::before_deployment(cx, model("a.2")));
    game
}

/// With its drawback.
fn drunk(concoction: &str, red: &str, blue: &str) -> Game {
    let mut game = supplied(red, blue);
    game.play(&format!("drink a.1 {concoction}"), &[6]);
    game
}

#[test]
fn concoction_use() {
    let mut game = supplied("@C2", "@C12");
    assert!(!game.accepts("drink a.3 filthtoxin"));
    assert_eq!(
        (
            game.play("drink a.1 filthtoxin", &[7]).of("a.1").ap,
            game.need()
        ),
        (3, 6)
    );
    assert_eq!(
        game.play("prep a.2", &[])
            .play("drink a.2 filthtoxin", &[7])
            .of("a.2")
            .ap,
        1
    );
    assert!(!game.accepts("drink a.1 maniabrew"));
    let mut game = supplied("@C2", "@C12");
    game.play("prep a.1", &[])
        .play("end", &[])
        .play("move b.1 C11", &[])
        .play("ready a.1 drink maniabrew", &[7]);
    assert_eq!(game.of("a.1").doses.len(), 1);
}

#[test]
fn concoction_lasts_and_clashes() {
    let mut game = drunk("filthtoxin", "@C2", "@C12");
    assert!(
        game.afflict("a.1", Status::Toxin)
            .refusal("stabilize a.1 a.1")
            .contains("concoction")
    );
    assert!(
        game.play("drink a.1 maniabrew", &[7, 6, 1])
            .of("a.1")
            .is(Status::Shock)
    );
}

#[test]
fn concoction_filthtoxin() {
    let mut game = drunk("filthtoxin", "@C2", "@C12");
    assert!(
        game.need() == 7
            && game
                .play("shoot a.1 b.1", &[7, 1, 1])
                .of("b.1")
                .is(Status::Poison(Part::Legs))
    );
}

#[test]
fn concoction_shadowcap_spores() {
    let mut game = drunk("shadowcap-spores", "@C2", "@C12");
    assert_eq!(
        (game.of("a.1").ap, game.speed(model("a.1"))),
        (2, inches(5))
    );
    assert!(
        !game
            .play("shoot a.1 b.1", &[6, 1, 1, 7])
            .of("b.1")
            .is_upright()
    );
}

#[test]
fn concoction_heartstopper_oil() {
    let mut game = drunk("heartstopper-oil", "@C2", "@C12");
    assert!(
        !game
            .play("shoot a.1 b.1", &[7, 1, 1])
            .of("b.1")
            .has(Trait::BrutalDrilling)
    );
    assert!(
        game.play("end", &[])
            .play("stabilize b.1 b.1", &[7])
            .of("b.1")
            .has(Trait::BrutalDrilling)
    );
}

#[test]
fn concoction_berserk_powder() {
    assert_eq!(drunk("berserk-powder", "@C2", "@C12").need(), 8);
    let mut game = drunk("berserk-powder", "@C2", "@C3");
    assert_eq!(
        game.play("fight a.1 b.1", &[1, 7, 1, 2, 1])
            .damage("b.1", Part::Legs),
        1
    );
}

#[test]
fn concoction_bloodchill_extract() {
    let game = drunk("bloodchill-extract", "@C2", "@C12");
    assert_eq!((game.need(), game.speed(model("a.1"))), (4, inches(3)));
    assert!(
        !drunk("bloodchill-extract", "@C2", "@C3")
            .play("fight a.1 b.1", &[12, 1])
            .wants_die()
    );
}

#[test]
fn concoction_delirium_nectar() {
    let game = drunk("delirium-nectar", "@C2", "@C12");
    assert_eq!(
        (game.speed(model("a.1")), game.of("a.1").grit(), game.need()),
        (inches(8), 5, 7)
    );
    assert!(
        game.attack_with("b.1", "a.1", false)
            .defense
            .rerolls_passed_saves
    );
}

#[test]
fn concoction_brainscratch() {
    let mut game = drunk("brainscratch", "@C2", "@C30");
    game.play("move a.1 C3", &[])
        .play("move a.1 C4", &[])
        .play("move a.1 C5", &[])
        .play("move a.1 C6", &[7])
        .play("move a.1 C7", &[6]);
    assert_eq!(
        (game.at("a.1"), game.of("a.1").is_upright()),
        ("C6".into(), false)
    );
}

#[test]
fn concoction_devilroot_paste() {
    let mut game = drunk("devilroot-paste", "@C2", "@C12");
    assert!(
        game.run(&[7], &["yes"], |cx| super::super::checks::tests_grit(
            cx,
            model("a.1"),
            "test"
        ))
    );
    assert_eq!(game.damage("a.1", Part::Torso), 1);
}

#[test]
fn concoction_maniabrew() {
    let mut game = drunk("maniabrew", "+the-grudge @C2", "@C12");
    game.play("ability a.1 the-grudge b.1", &[])
        .play("ability a.1 the-grudge b.1", &[]);
    assert!(!game.accepts("ability a.1 the-grudge b.1") && game.need() == 7);
}
