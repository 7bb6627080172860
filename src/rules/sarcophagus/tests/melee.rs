use super::*;
use crate::rules::sarcophagus::attack::Luck;

/// The knife injures the legs, and the victim passes its test.
const INJURES: [i32; 4] = [7, 1, 2, 12];

#[test]
fn trait_infamous() {
    let mut game = fight(&["@C2"], &["+infamous @C6"]);
    assert_eq!(
        (
            game.play("charge a.1 b.1", &[6]).at("a.1"),
            game.of("a.1").ap
        ),
        ("C2".into(), 2)
    );
    assert!(
        !brawl("", "+infamous")
            .play("begin a.1", &[6])
            .is_engaged(model("a.1"))
    );
}

#[test]
fn trait_terrorizer() {
    let mut game = brawl("", "+terrorizer");
    assert!(!game.play("fight a.1 b.1", &[6]).wants_die() && game.of("a.1").ap == 2);
}

#[test]
fn trait_juggernaut() {
    assert_eq!(
        brawl("", "+juggernaut")
            .play("fight a.1 b.1", &[7, 4, 3, 1])
            .damage("b.1", Part::Arms),
        2
    );
}

#[test]
fn trait_ambidextrous() {
    let game = brawl("+ambidextrous +survival-knife", "");
    assert!(
        game.attack_with("a.1", "b.1", true).to_hit.rerolls(5) && !game.attack().to_hit.rerolls(5)
    );
}

#[test]
fn trait_savage_blows() {
    assert_eq!(
        brawl("+savage-blows +foe-cleaver", "").attack().blow.luck[Part::Legs],
        Luck::BestOfTwo
    );
    assert_eq!(
        fight(&["+savage-blows @C2"], &["@C3"])
            .play("fight a.1 b.1", &[7, 4, 1, 2])
            .damage("b.1", Part::Arms),
        3
    );
}

#[test]
fn trait_swashbuckler() {
    assert_eq!(
        ["+swashbuckler +flak-revolver", "+flak-revolver"]
            .map(|blue| save_of(&brawl("", blue).attack())),
        [7, 8]
    );
}

#[test]
fn trait_flow_state() {
    let game = fight(&["+flow-state @C2"], &["@C3", "@D3"]);
    assert_eq!(
        (game.need(), need_of(&game.attack_with("b.1", "a.1", false))),
        (5, 9)
    );
}

#[test]
fn trait_fight_dirty() {
    let game = fight(&["+fight-dirty @C2", "@C4"], &["@C3"]);
    assert_eq!(
        (
            game.need(),
            game.attack().to_hit.rerolls(2),
            need_of(&game.attack_with("b.1", "a.2", false))
        ),
        (3, true, 11)
    );
}

#[test]
fn trait_onslaught() {
    assert_eq!(
        need_of(&brawl("+onslaught +survival-knife", "").attack_with("a.1", "b.1", true)),
        6
    );
}

#[test]
fn trait_pocketsand() {
    assert_eq!(
        need_of(
            &brawl("+pocketsand", "")
                .play("disengage a.1", &[3, 1])
                .attack_with("b.1", "a.1", false)
        ),
        10
    );
    assert_eq!(
        firefight("", "+pocketsand")
            .play("move a.1 C8", &[])
            .play("charge a.1 b.1", &[3])
            .need(),
        8
    );
}

#[test]
fn trait_reprisal() {
    let mut game = brawl("+reprisal", "+reprisal");
    assert_eq!(
        game.play("fight a.1 b.1", &[1, 7, 1, 2])
            .damage("a.1", Part::Legs),
        2
    );
    assert!(!game.play("fight a.1 b.1", &[1, 1]).wants_die());
}

#[test]
fn trait_rip_and_tear() {
    let mut game = brawl("+rip-and-tear", "");
    assert_eq!(
        (
            game.play("fight a.1 b.1", &INJURES)
                .play("choose J7", &[])
                .at("a.1"),
            game.of("a.1").ap
        ),
        ("J7".into(), 2)
    );
}

#[test]
fn trait_manslayer() {
    let mut game = brawl("+manslayer +officers-sabre", "");
    assert!(
        game.play("fight a.1 b.1 officers-sabre", &[])
            .play("choose 2", &[7, 7, 1])
            .needs(8)
    );
    assert_eq!(game.dictate(&[1]).damage("b.1", Part::Torso), 2);
}

#[test]
fn trait_sucker_punch() {
    assert_eq!(
        fight(&["+officers-sabre @C2", "+sucker-punch @C4"], &["@C3"])
            .attack()
            .blow
            .negation,
        4
    );
}

#[test]
fn trait_to_know_a_man() {
    let mut game = fight(
        &["+to-know-a-man @C2"],
        &["watch-captain +crackshot @C3", "@Z30"],
    );
    game.alter("b.1", |it| {
        (it.body.damage[Part::Head], it.body.armor_lost) = (5, 2)
    })
    .play("fight a.1 b.1", &[7, 12, 1]);
    assert!(!game.accepts("choose lead-from-the-front"));
    assert_eq!(
        game.play("choose crackshot", &[]).of("a.1").traits,
        [Trait::BrutalDrilling, Trait::Crackshot]
    );
}

#[test]
fn trait_the_hunger() {
    let mut game = brawl("+the-hunger", "");
    assert_eq!(
        game.afflict("b.1", Status::Bleedout)
            .alter("a.1", |it| it.body.vit_lost = 1)
            .need(),
        5
    );
    assert_eq!(
        game.play("fight a.1 b.1", &INJURES)
            .dictate(&[9])
            .of("a.1")
            .vit(),
        3
    );
}

#[test]
fn trait_youre_next() {
    let through = |red| {
        fight_on(table_with(&[("A3:F3", Terrain::Wall, 0)]), &[red], &["@C4"])
            .accepts("fight a.1 b.1")
    };
    assert!(through("+youre-next @C2") && !through("@C2"));
    assert_eq!(brawl("+youre-next", "").attack().blow.negation, 1);
}

#[test]
fn trait_contender() {
    assert_eq!(
        fight(&["+contender @C2"], &["@C3"])
            .attack()
            .mode
            .to_string(),
        "1\" x1 RoF 3 d3 AN -1, Wicked 1"
    );
}

#[test]
fn trait_two_trucks() {
    assert_eq!(
        brawl("+two-trucks", "")
            .play("fight a.1 b.1", &INJURES)
            .dictate(&[6])
            .wake("b.1", &[])
            .of("b.1")
            .ap,
        2
    );
}

#[test]
fn trait_hes_mine() {
    let mut game = fight(&["+hes-mine @C2", "@C7"], &["@C6"]);
    let attack = game.play("charge a.1 b.1", &[]).play("yes", &[]).attack();
    assert_eq!(
        (
            game.is_engaged(model("a.2")),
            need_of(&attack),
            attack.blow.bonus
        ),
        (false, 5, 1)
    );
}

#[test]
fn trait_second_wind_comes_before_the_morale_test() {
    let mut game = fight(&["@C2"], &["+second-wind @C22", "@E22"]);
    game.alter("b.1", |it| it.body.vit_lost = 2)
        .slay("b.2", "a.1");
    assert!(game.play("end", &[7]).needs(5));
}
