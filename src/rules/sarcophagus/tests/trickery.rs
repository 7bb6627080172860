use super::*;
use crate::rules::sarcophagus::fighter::Alertness;
use crate::rules::sarcophagus::{morale, neutrals, setup, traits};

fn ready(game: &mut Game, id: &str, dice: &[i32], answers: &[&str]) {
    game.run(dice, answers, |cx| {
        traits::before_deployment(cx, model(id))
            .and_then(|()| traits::after_deployment(cx, model(id)))
    });
}

#[test]
fn trait_contingencies() {
    let mut game = firefight("+contingencies", "");
    ready(&mut game, "a.1", &[1], &[]);
    game.play("shoot a.1 b.1", &[1])
        .play("yes", &[1])
        .play("shoot a.1 b.1", &[1])
        .play("yes", &[1]);
    assert!(
        game.play("shoot a.1 b.1", &[1])
            .question()
            .prompt()
            .contains("ammo")
    );
}

#[test]
fn trait_keikaku_doori() {
    let mut game = fight(&["+keikaku-doori @C2", "+keikaku-doori @E2"], &["@Z30"]);
    game.play("move a.2 E3", &[]).play("end", &[]);
    assert!(game.of("a.1").has_prep && !game.of("a.2").has_prep);
}

#[test]
fn trait_skulker() {
    assert_eq!(
        ["+skulker @C15", "+skulker @C14"]
            .map(|blue| fight(&["@C2"], &[blue]).attack().to_hit.rerolls(12)),
        [true, false]
    );
    let mut game = with_neutrals(
        fight(&["+skulker @C2"], &["@AM40"]),
        &["scav-butcher @C12"],
        false,
    );
    game.run(&[12], &[], |cx| neutrals::begin_group(cx, unit("c")));
    assert_eq!(game.of("c.1").duty.alertness, Alertness::Wandering);
}

#[test]
fn trait_bushwack() {
    let mut game = fight(&["@C2"], &["+bushwack @C20"]);
    ready(&mut game, "b.1", &[], &["choose C11"]);
    assert_eq!((game.at("b.1"), game.need()), ("C11".into(), 7));
    ready(&mut game, "b.1", &[], &["no", "choose Z2"]);
    assert_eq!(game.at("b.1"), "Z2");
}

#[test]
fn trait_secret_stash() {
    let mut game = firefight("+secret-stash +flashbang-grenades", "");
    assert!(
        game.play("use a.1 flashbang-grenades C12", &[1, 7, 1])
            .accepts("use a.1 flashbang-grenades C12")
    );
}

#[test]
fn trait_deceiver() {
    let doubled = || {
        let mut game = firefight("", "+deceiver");
        ready(&mut game, "b.1", &[], &[]);
        game.run(&[], &[], |cx| {
            super::super::movement::put(cx, model("c.1"), cell("H12"));
            Ok(())
        });
        game
    };
    let mut game = doubled();
    game.play("shoot a.1 b.1", &[]).play("choose c.1", &[]);
    assert_eq!(
        (
            game.model("b.1").is_alive(),
            game.of("a.1").ap,
            game.score(1)
        ),
        (false, 2, 0)
    );
    assert!(
        !doubled()
            .play("end", &[])
            .play("prep b.1", &[])
            .model("c.1")
            .is_alive()
    );
}

#[test]
fn trait_masquerade() {
    let mut game = fight(&["@C2"], &["+masquerade @C12", "brood @Z30"]);
    ready(&mut game, "b.1", &[], &["choose b.2"]);
    game.play("shoot a.1 b.1", &[])
        .play("choose b.2", &[6, 1, 2]);
    assert_eq!(
        (
            game.at("b.1"),
            game.at("b.2"),
            game.damage("b.2", Part::Legs)
        ),
        ("Z30".into(), "C12".into(), 2)
    );
}

#[test]
fn trait_the_shape() {
    let mut game = firefight("", "+the-shape");
    game.alter("b.1", |it| it.body.vit_lost = 2)
        .play("shoot a.1 b.1", &[6, 1, 3, 1, 4])
        .play("choose G12", &[]);
    assert_eq!(
        (game.at("b.1"), game.damage("b.1", Part::Legs)),
        ("G12".into(), 0)
    );
    assert!(
        !game
            .play("shoot a.1 b.1", &[6, 1, 3, 1])
            .model("b.1")
            .is_alive()
    );
}

#[test]
fn trait_flash_step() {
    let waking = || {
        let mut game = fight(&["+flash-step @C2", "@Z2"], &["@Z30"]);
        game.prepare("a.1").play("begin a.1", &[]);
        game
    };
    assert_eq!(waking().play("choose C8", &[]).of("a.1").ap, 3);
    assert!(
        waking()
            .play("no", &[])
            .play("choose a.2", &[])
            .of("a.2")
            .has_prep
    );
}

#[test]
fn trait_duplicitous() {
    let mut game = fight(&["+duplicitous @T15"], &["@T39"]);
    game.run(&[], &["yes"], |cx| morale::test(cx, model("a.1")));
    assert_eq!(
        (
            game.at("a.1"),
            game.of("a.1").ap,
            game.of("a.1").is(Status::Panicked)
        ),
        ("T9".into(), 3, false)
    );
}

#[test]
fn trait_hypnagogic() {
    assert!(
        firefight("", "+hypnagogic")
            .play("shoot a.1 b.1", &[6, 1, 8, 1])
            .needs(9)
    );
    assert_eq!(brawl("", "+hypnagogic").attack().blow.bonus, -1);
}

#[test]
fn trait_think_fast() {
    let mut game = firefight("", "+think-fast");
    game.prepare("b.1")
        .play("shoot a.1 b.1", &[])
        .play("pass", &[6, 1, 3])
        .play("yes", &[])
        .play("choose F12", &[]);
    assert_eq!(
        (game.damage("b.1", Part::Legs), game.of("b.1").has_prep),
        (0, false)
    );
}

#[test]
fn trait_must_be_the_wind() {
    let mut game = fight_on(
        table_with(&[("Z30", Terrain::Rubble, 0)]),
        &["@C2"],
        &["+must-be-the-wind @C6"],
    );
    assert!(
        !game
            .play("charge a.1 b.1", &[])
            .play("yes", &[])
            .model("b.1")
            .is_on_table()
    );
    game.play("end", &[]);
    assert!(game.accepts("deploy b.1 Z30") && !game.accepts("deploy b.1 T30"));
}

#[test]
fn trait_meat_shield() {
    let mut game = fight(&["@C2"], &["+meat-shield @C12", "@H12"]);
    game.play("shoot a.1 b.1", &[6, 1, 3])
        .play("choose b.2", &[12]);
    assert_eq!(
        (
            game.at("b.1"),
            game.damage("b.1", Part::Legs),
            game.damage("b.2", Part::Legs)
        ),
        ("H12".into(), 0, 3)
    );
}

#[test]
fn trait_taking_lives() {
    let mut game = firefight("+taking-lives", "longtusk +snapfire");
    ready(&mut game, "a.1", &[], &["choose snapfire"]);
    assert_eq!(
        game.of("a.1").traits,
        [Trait::BrutalDrilling, Trait::Snapfire]
    );
}

#[test]
fn trait_who_goes_there() {
    let mut game = fight(&["@C2"], &["+who-goes-there @C18"]);
    ready(&mut game, "b.1", &[], &[]);
    assert!(
        !game.accepts("shoot a.1 b.1") && game.play("move a.1 C5", &[]).accepts("shoot a.1 b.1")
    );
}

#[test]
fn trait_undertaker() {
    let mut game = fight_on(
        table_with(&[("A8:Z8", Terrain::Wall, 0)]),
        &["+undertaker @C10"],
        &["@C11", "@C30"],
    );
    game.alter("b.1", |it| {
        (it.body.damage[Part::Head], it.body.armor_lost) = (5, 2)
    })
    .play("fight a.1 b.1", &[7, 12, 1]);
    assert!(!game.accepts("choose E12"));
    assert_eq!(
        game.play("choose C5", &[])
            .play("vanish a.1", &[])
            .at("a.1"),
        "C5"
    );
}

#[test]
fn trait_devils_luck() {
    let mut game = fight(&["@C2"], &["+devils-luck @C12", "@Z30"]);
    game.play("shoot a.1 b.1", &[6, 1, 3, 12]).play("yes", &[]);
    assert!(!game.model("b.1").is_on_table());
    game.run(&[], &["deploy b.1 Z31"], setup::late_entrances);
    assert_eq!(game.at("b.1"), "Z31");
}

#[test]
fn trait_flicker() {
    let mut game = firefight("", "+flicker");
    game.prepare("b.1")
        .play("move a.1 C3", &[])
        .play("get-down b.1", &[4])
        .play("choose G12", &[])
        .play("swap survival-knife", &[]);
    assert_eq!(
        (game.at("b.1"), game.of("b.1").pace),
        ("G12".into(), Pace::Still)
    );
}

#[test]
fn trait_wild_card() {
    let mut game = begin(
        with_group(
            with_group(
                with_group(open_table(), 1, &["@C2"]),
                1,
                &["+wild-card @E2", "@G2"],
            ),
            2,
            &["@Z30"],
        )
        .build(),
    );
    assert!(!game.scar("b.1", Part::Arms, 6).is_shaken(unit("b")));
    game.play("begin b.1", &[])
        .play("prep b.1", &[])
        .play("end", &[]);
    assert!(game.accepts("prep b.2") && !game.accepts("move b.1 E3"));
}

#[test]
fn trait_tonight_you_acts_on_arriving_from_reserve() {
    let mut game = fight(&["@C2"], &["@C12"]);
    let mut late = game.of("a.1").clone();
    late.traits.push(Trait::TonightYou);
    game.run(&[], &["deploy c.1 U2"], |cx| {
        let group = super::super::setup::enlist(cx, Some(seat(1)), "Late", vec![late.clone()]);
        super::super::setup::send_in(cx, vec![group.model(0)], cell("U2"), |_, _| true)
    });
    assert!(game.of("c.1").is_under(Effect::Quarry(model("b.1"))));
}

#[test]
fn trait_deceiver_keeps_a_leaders_aura_whichever_figure_is_real() {
    let mut game = fight(&["@C30"], &["pillar-chief +deceiver @C2"]);
    game.call(&[], &[], |cx| {
        let copy = cx[model("b.1")].clone();
        super::super::setup::reinforce(cx, unit("b"), vec![copy]);
        cx[model("b.1")].duty.exit = Some(Exit::Dismissed);
        Ok(())
    });
    assert_eq!(game.primary_leader(Some(seat(2))), Some(model("c.1")));
}
