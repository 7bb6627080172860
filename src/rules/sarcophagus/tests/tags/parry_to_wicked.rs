use super::*;

#[test]
fn tag_parry() {
    let attack = brawl("+officers-sabre", "+ballistic-shield +no-survival-knife").attack();
    assert_eq!(
        (save_of(&attack), attack.defense.soak(&attack.blow, 0)),
        (8, 0)
    );
}

#[test]
fn tag_piercing() {
    let mut game = crowd(&[Tag::Piercing], &["@C12", "@C6", "@C15", "@C18"]);
    assert_eq!(
        legs(
            game.play("shoot a.1 b.1", &[7, 1, 7, 1, 6]),
            &["b.2", "b.1", "b.3", "b.4"]
        ),
        [1, 1, 0, 0]
    );
    assert!(!game.wants_die());
}

#[test]
fn tag_pistol() {
    let mut game = tagged(&[Tag::Pistol]);
    game.scar("a.1", Part::Arms, 4)
        .alter("a.1", |it| it.pace = Pace::Ran);
    assert!(game.need() == 7 && game.accepts("shoot a.1 b.1 infantry-rifle-burst"));
    assert_eq!(
        game.alter("b.1", |it| it.undergo(Effect::GotDown, Until::GroupEnds))
            .need(),
        10
    );
}

#[test]
fn tag_poison() {
    let mut game = wounded_by(Tag::Poison);
    game.play("shoot a.1 b.1", &[7, 4, 12]).wake("b.1", &[6]);
    assert_eq!(
        (
            game.damage("b.1", Part::Legs),
            game.damage("b.1", Part::Arms)
        ),
        (2, 2)
    );
}

#[test]
fn tag_precise() {
    let mut game = tagged(&[Tag::Precise(1)]);
    game.play("shoot a.1 b.1", &[7, 8, 1])
        .play("shoot a.1 b.1", &[7, 8]);
    assert!(game.damage("b.1", Part::Legs) == 1 && game.needs(8));
}

#[test]
fn tag_pull() {
    assert_eq!(wounded_by(Tag::Pull(3)).play("yes", &[]).at("b.1"), "C9");
}

#[test]
fn tag_push() {
    assert_eq!(wounded_by(Tag::Push(3)).play("yes", &[]).at("b.1"), "C15");
    let ledge = fight_on(
        table_with(&[("A1:F13", Terrain::Roof, 2)]),
        &["@C2"],
        &["@C12"],
    );
    let mut game = with_tags(ledge, &[Tag::Push(3)]);
    game.play("shoot a.1 b.1", &[7, 1]).play("yes", &[4]);
    assert_eq!(
        (
            game.at("b.1"),
            game.of("b.1").is_upright(),
            game.damage("b.1", Part::Arms)
        ),
        ("C14".into(), false, 2)
    );
}

#[test]
fn tag_rapid_fire() {
    let mut game = firefight("+sentry-lmg", "");
    game.play("shoot a.1 b.1", &[1])
        .play("shoot a.1 b.1", &[1, 1])
        .play("shoot a.1 b.1", &[1, 1]);
    assert!(game.question().prompt().contains("ammo"));
}

#[test]
fn tag_ready() {
    let answers = |blue, item| {
        brawl("", blue)
            .prepare("b.1")
            .play("fight a.1 b.1", &[])
            .accepts(&format!("counter b.1 {item} a.1"))
    };
    assert!(answers("+ballistic-shield", "ballistic-shield") && !answers("", "survival-knife"));
}

#[test]
fn tag_regenerate() {
    let mut game = tagged(&[Tag::Regenerate(Amount::flat(2))]);
    game.hurt("a.1", Part::Legs, 3, &[1]).wake("a.1", &[]);
    assert_eq!(
        (game.damage("a.1", Part::Legs), game.of("a.1").vit()),
        (1, 3)
    );
}

#[test]
fn tag_reload() {
    let mut game = tagged(&[Tag::Reload(1)]);
    assert!(!game.play("shoot a.1 b.1", &[1]).accepts("shoot a.1 b.1"));
    assert!(
        !game
            .play("reload a.1 infantry-rifle", &[])
            .play("shoot a.1 b.1", &[1])
            .wants_die()
    );
}

#[test]
fn tag_rifle() {
    let mut game = tagged(&[Tag::Rifle]);
    assert_eq!([game.need(), game.play("move a.1 C1", &[]).need()], [6, 8]);
}

#[test]
fn tag_ruinous() {
    let game = with_tags(
        fight_on(
            table_with(&[("C11", Terrain::LowWall, 0)]),
            &["@C2"],
            &["@C12"],
        ),
        &[Tag::Ruinous],
    );
    assert_eq!((game.need(), save_of(&game.attack())), (7, 8));
}

#[test]
fn tag_scatter() {
    let mut game = crowd(&[Tag::Scatter, Tag::Blast(2)], &["@C12", "@F12"]);
    assert_eq!(
        legs(game.play("shoot a.1 b.1", &[4, 3, 1]), &["b.1", "b.2"]),
        [0, 1]
    );
}

#[test]
fn tag_scattering() {
    let mut game = crowd(
        &[Tag::Scattering(Amount::d(6)), Tag::Blast(2)],
        &["@C12", "@C17"],
    );
    assert_eq!(
        legs(game.play("shoot a.1 b.1", &[6, 5, 6, 1]), &["b.1", "b.2"]),
        [0, 1]
    );
}

#[test]
fn tag_shielded() {
    let mut game = with_tags(firefight("", "+ballistic-shield"), &[]);
    assert_eq!(
        game.play("shoot a.1 b.1", &[7, 7, 1])
            .of("b.1")
            .armor_value(),
        2
    );
    assert_eq!(
        game.play("shoot a.1 b.1", &[7, 7, 1, 12])
            .of("b.1")
            .armor_value(),
        1
    );
}

#[test]
fn tag_shredding() {
    let mut game = tagged(&[Tag::Shredding]);
    game.rearm("a.1", |mode| mode.damage = Amount::flat(2))
        .play("shoot a.1 b.1", &[7, 7, 1]);
    assert_eq!(
        (
            game.damage("b.1", Part::Torso),
            game.of("b.1").armor_value()
        ),
        (1, 0)
    );
}

#[test]
fn tag_slow() {
    assert_eq!(
        wounded_by(Tag::Slow(2))
            .play("shoot a.1 b.1", &[7, 1, 12])
            .speed(model("b.1")),
        inches(4)
    );
}

#[test]
fn tag_spray() {
    let mut game = crowd(&[Tag::Spray(2)], &["@C12", "@F12", "@C16"]);
    game.rearm("a.1", |mode| mode.damage = Amount::flat(3))
        .play("shoot a.1 b.1", &[7, 4, 1]);
    assert_eq!(legs(&game, &["b.2", "b.3"]), [1, 0]);
}

#[test]
fn tag_stunning() {
    let mut game = tagged(&[Tag::Stunning]);
    assert!(
        !game
            .prepare("b.1")
            .play("shoot a.1 b.1", &[])
            .play("pass", &[7, 1])
            .of("b.1")
            .has_prep
    );
}

#[test]
fn tag_toxin() {
    assert_eq!(wounded_by(Tag::Toxin).wake("b.1", &[6]).of("b.1").ap, 2);
}

#[test]
fn tag_twinned() {
    assert_eq!(
        dice_of(&fight(&["feral @C2"], &["@C4"]).attack_with("a.1", "b.1", true)),
        2.0
    );
}

#[test]
fn tag_virus() {
    assert!(
        !wounded_by(Tag::Virus)
            .wake("b.1", &[6])
            .of("b.1")
            .has(Trait::BrutalDrilling)
    );
}

#[test]
fn tag_wicked() {
    assert_eq!(wounded_by(Tag::Wicked(1)).damage("b.1", Part::Legs), 2);
    assert_eq!(
        tagged(&[Tag::Wicked(2), Tag::Energy])
            .play("shoot a.1 b.1", &[7, 7, 1])
            .damage("b.1", Part::Torso),
        1
    );
}

#[test]
fn tag_downs_on_injury() {
    let mut game = brawl("+stunstick", "");
    assert!(
        !game
            .play("fight a.1 b.1 stunstick", &[7, 1, 3, 12])
            .of("b.1")
            .is_upright()
    );
}

#[test]
fn tag_meat_hook() {
    let climbs = |red| {
        fight_on(
            table_with(&[("A5:Z12", Terrain::Roof, 2)]),
            &[red],
            &["@AM40"],
        )
        .play("move a.1 C4", &[])
        .accepts("move a.1 C5")
    };
    assert!(climbs("brood +meat-hook @C2") && !climbs("brood @C2"));
}
