use super::*;

#[test]
fn tag_alt_ammo() {
    let mut game = fight(&["sort-hellion +no-voltaic-blade @C2"], &["@C18"]);
    assert!(!game.accepts("shoot a.1 b.1"));
    assert!(
        game.play("reload a.1 incursor-shotgun-alt", &[])
            .accepts("shoot a.1 b.1")
    );
}

#[test]
fn tag_assault() {
    assert!(!crowd(&[Tag::Assault], &["@C13"]).accepts("shoot a.1 b.1 infantry-rifle-burst"));
    let mut game = tagged(&[Tag::Assault]);
    assert_eq!(
        game.play("shoot a.1 b.1 infantry-rifle-burst", &[1, 1, 12])
            .of("a.1")
            .ap,
        2
    );
}

#[test]
fn tag_automatic() {
    assert_eq!(
        tagged(&[Tag::Automatic])
            .play("shoot a.1 b.1", &[11, 1, 1])
            .damage("b.1", Part::Legs),
        2
    );
    assert!(
        !tagged(&[Tag::Automatic])
            .play("shoot a.1 b.1", &[10, 1])
            .wants_die()
    );
}

#[test]
fn tag_blast() {
    let mut game = crowd(&[Tag::Blast(4)], &["@C12", "@E12", "@C15"]);
    assert_eq!(
        legs(
            game.play("shoot a.1 b.1", &[7, 1, 1]),
            &["b.1", "b.2", "b.3"]
        ),
        [1, 1, 0]
    );
}

#[test]
fn tag_blight() {
    let mut game = wounded_by(Tag::Blight);
    assert_eq!(
        need_of(&game.wake("b.1", &[6, 2]).attack_with("b.1", "a.1", false)),
        8
    );
}

#[test]
fn tag_cqc() {
    let weapon = |tags| crowd(tags, &["@C3"]).attack().mode.range;
    assert_eq!([weapon(&[Tag::Cqc]), weapon(&[])], [inches(18), inches(1)]);
}

#[test]
fn tag_cleave() {
    let mut game = with_tags(
        fight(&["+no-infantry-rifle @C2"], &["@C3", "@D3", "@C4"]),
        &[Tag::Cleave],
    );
    assert_eq!(
        legs(
            game.play("fight a.1 b.1 survival-knife", &[7, 1, 1]),
            &["b.1", "b.2", "b.3"]
        ),
        [1, 1, 0]
    );
}

#[test]
fn tag_close_order() {
    let dice = |place| dice_of(&crowd(&[Tag::CloseOrder], &[place]).attack());
    assert_eq!([dice("@C12"), dice("@C13")], [2.0, 1.0]);
}

#[test]
fn tag_counter() {
    let mut game = blade(&[]);
    game.rearm("b.1", |mode| mode.tags = vec![Tag::Counter(2)])
        .play("fight a.1 b.1 survival-knife", &[7, 1, 1, 7, 1, 2]);
    assert_eq!(game.damage("a.1", Part::Legs), 2);
}

#[test]
fn tag_crushing() {
    assert_eq!(
        tagged(&[Tag::Crushing])
            .play("shoot a.1 b.1", &[7, 7, 1])
            .of("b.1")
            .armor_value(),
        0
    );
}

#[test]
fn tag_deadly() {
    let mut game = tagged(&[Tag::Deadly(1)]);
    game.rearm("a.1", |mode| mode.damage = Amount::d(3))
        .play("shoot a.1 b.1", &[7, 4, 1, 2])
        .play("shoot a.1 b.1", &[7, 4, 1, 12]);
    assert_eq!(game.damage("b.1", Part::Arms), 3);
}

#[test]
fn tag_detonate() {
    let mut game = crowd(&[Tag::Detonate(2)], &["@C12", "@F12", "@G12"]);
    game.scar("b.1", Part::Head, 5)
        .alter("b.1", |it| it.body.armor_lost = 2)
        .play("shoot a.1 b.1", &[7, 12, 7, 1]);
    assert_eq!(legs(&game, &["b.2", "b.3"]), [2, 0]);
}

#[test]
fn tag_energy() {
    assert_eq!(
        tagged(&[Tag::Energy])
            .play("shoot a.1 b.1", &[7, 7, 1])
            .damage("b.1", Part::Torso),
        1
    );
}

#[test]
fn tag_ensnare() {
    let mut game = blade(&[Tag::Ensnare]);
    assert!(
        game.play("end", &[])
            .play("disengage b.1", &[12, 6])
            .accepts("disengage b.1")
    );
}

#[test]
fn tag_explosive() {
    let game = with_tags(
        fight_on(
            table_with(&[("C11", Terrain::LowWall, 0)]),
            &["@C2"],
            &["@C12"],
        ),
        &[Tag::Explosive],
    );
    assert_eq!(game.attack().defense.cover.tier, Tier::Soft);
}

#[test]
fn tag_fearsome() {
    let mut game = tagged(&[Tag::Fearsome]);
    let victim = game
        .scar("b.1", Part::Legs, 2)
        .play("shoot a.1 b.1", &[7, 1, 12])
        .of("b.1");
    assert_eq!((victim.vit(), victim.grit()), (3, 8));
}

#[test]
fn tag_frenzy() {
    let mut game = blade(&[Tag::Frenzy(Amount::flat(2))]);
    game.play("fight a.1 b.1 survival-knife", &[1, 7, 4]);
    assert_eq!((game.damage("b.1", Part::Arms), game.of("a.1").ap), (3, 0));
}

#[test]
fn tag_heavy() {
    let mut game = tagged(&[Tag::Heavy]);
    assert_eq!(game.play("move a.1 C1", &[]).need(), 9);
    assert!(
        game.play("move a.1 C2", &[])
            .refusal("shoot a.1 b.1")
            .contains("Heavy")
    );
}

#[test]
fn tag_impact() {
    assert_eq!(
        tagged(&[Tag::Impact])
            .play("shoot a.1 b.1", &[7, 4])
            .damage("b.1", Part::Arms),
        3
    );
}

#[test]
fn tag_launcher() {
    let walled = |tags| {
        with_tags(
            fight_on(
                table_with(&[("A7:F7", Terrain::Wall, 0)]),
                &["@C2"],
                &["@C12"],
            ),
            tags,
        )
    };
    assert!(!walled(&[]).accepts("shoot a.1 b.1"));
    assert_eq!(walled(&[Tag::Launcher, Tag::Ruinous]).need(), 10);
}

#[test]
fn tag_light() {
    let paced = |pace| {
        tagged(&[Tag::Light])
            .alter("a.1", |it| it.pace = pace)
            .need()
    };
    assert_eq!([paced(Pace::Moved), paced(Pace::Ran)], [7, 8]);
}

#[test]
fn tag_mounted() {
    let reach = |red| fight(&[red], &["@C5"]).accepts("fight a.1 b.1");
    assert!(reach("+mounted-bayonet @C2") && !reach("+mounted-bayonet +no-infantry-rifle @C2"));
}

#[test]
fn tag_overheat() {
    let mut game = tagged(&[Tag::Overheat(1)]);
    game.play("shoot a.1 b.1", &[1])
        .play("shoot a.1 b.1", &[1, 12]);
    assert!(!game.accepts("reload a.1 infantry-rifle"));
    game.alter("a.1", activation::ready);
    assert!(game.refusal("shoot a.1 b.1").contains("overheated"));
    assert!(
        game.play("reload a.1 infantry-rifle", &[])
            .accepts("shoot a.1 b.1")
    );
}

#[test]
fn tag_overwhelm() {
    let mut game = tagged(&[Tag::Overwhelm(2)]);
    game.play("shoot a.1 b.1", &[7, 7, 12])
        .play("shoot a.1 b.1", &[7, 7, 12, 12])
        .play("end", &[]);
    assert_eq!(need_of(&game.attack_with("b.1", "a.1", false)), 8);
    assert_eq!(game.play("end", &[]).of("b.1").shifts().count(), 0);
}
