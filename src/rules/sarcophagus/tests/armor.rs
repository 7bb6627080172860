use super::*;

fn dealing(damage: i32, blue: &str) -> Game {
    let mut game = with_tags(firefight("", blue), &[]);
    game.rearm("a.1", |mode| mode.damage = Amount::flat(damage));
    game
}

fn behind(terrain: Terrain, blue: &str) -> Game {
    with_tags(
        fight_on(table_with(&[("A11:E11", terrain, 0)]), &["@C2"], &[blue]),
        &[],
    )
}

fn fortified(blue: &str) -> Game {
    let mut game = behind(Terrain::Sandbags, blue);
    game.run(&[], &[], |cx| {
        cx.state_mut()
            .ground
            .tiers
            .insert(cell("C11"), Tier::Fortified);
        Ok(())
    });
    game
}

#[test]
fn armor_covers_listed_parts() {
    let covered =
        |blue| Part::ALL.map(|part| firefight("", blue).attack().defense.is_armored(part));
    assert_eq!(
        [covered(""), covered("alpha"), covered("greyhide")],
        [
            [true, true, false, false],
            [true, true, true, false],
            [true; 4]
        ]
    );
}

#[test]
fn armor_negation_is_temporary() {
    let mut game = firefight("", "+sentinel-suit");
    let attack = game.attack();
    assert_eq!(
        (save_of(&attack), attack.defense.soak(&attack.blow, 0)),
        (7, 2)
    );
    assert_eq!(
        game.play("shoot a.1 b.1", &[6, 7, 1, 7])
            .of("b.1")
            .armor_value(),
        3
    );
}

#[test]
fn saved_damage_over_av_costs_one() {
    let after = |damage| {
        let mut game = dealing(damage, "");
        (
            game.play("shoot a.1 b.1", &[7, 7, 8])
                .damage("b.1", Part::Torso),
            game.of("b.1").armor_value(),
        )
    };
    assert_eq!([after(4), after(2)], [(0, 1), (0, 2)]);
}

#[test]
fn unsaved_damage_is_soaked_and_wears_av() {
    let after = |damage| {
        let mut game = dealing(damage, "");
        (
            game.play("shoot a.1 b.1", &[7, 7, 7])
                .damage("b.1", Part::Torso),
            game.of("b.1").armor_value(),
        )
    };
    assert_eq!([after(3), after(1)], [(1, 1), (0, 1)]);
}

#[test]
fn hits_of_one_action_share_the_soak() {
    let mut game = dealing(0, "+sentinel-suit");
    game.rearm("a.1", |mode| {
        (mode.shots, mode.damage) = (Amount::flat(2), Amount::d(3))
    });
    game.play("shoot a.1 b.1", &[7, 7, 7, 2, 1, 7, 3, 1]);
    assert_eq!(
        (
            game.damage("b.1", Part::Torso),
            game.of("b.1").armor_value()
        ),
        (2, 1)
    );
}

#[test]
fn broken_armor_gives_nothing() {
    let mut game = dealing(2, "");
    assert_eq!(
        game.alter("b.1", |it| it.body.armor_lost = 2)
            .play("shoot a.1 b.1", &[7, 7])
            .damage("b.1", Part::Torso),
        2
    );
}

#[test]
fn cover_from_touch_or_obstruction() {
    let tier = |walls, red, blue| {
        fight_on(table_with(&[(walls, Terrain::LowWall, 0)]), &[red], &[blue])
            .attack()
            .defense
            .cover
            .tier
    };
    assert_eq!(tier("A11:E11", "@C2", "@C12"), Tier::Hard);
    assert_eq!(tier("A10:E10", "@C2", "@C12"), Tier::Soft);
    assert_eq!(tier("A3:E3", "@C2", "@C12"), Tier::None);
}

#[test]
fn cover_tiers_improve_save_and_av() {
    let figures = |game: Game| {
        let attack = game.attack();
        (
            need_of(&attack),
            save_of(&attack),
            attack.defense.soak(&attack.blow, 0),
            attack.defense.is_armored(Part::Legs),
        )
    };
    assert_eq!(
        figures(behind(Terrain::Hedge, "sort-sweeper @C12")),
        (8, 6, 3, true)
    );
    assert_eq!(figures(fortified("sort-sweeper @C12")), (10, 4, 5, true));
}

#[test]
fn cover_save_floor() {
    assert_eq!(
        save_of(
            &behind(Terrain::LowWall, "@C12")
                .rearm("a.1", |mode| mode.negation = 9)
                .attack()
        ),
        11
    );
    assert_eq!(
        save_of(
            &fortified("@C12")
                .alter("b.1", |it| it.body.armor_lost = 2)
                .attack()
        ),
        10
    );
}

#[test]
fn cover_av_wears_first() {
    let mut game = behind(Terrain::LowWall, "@C12");
    game.play("shoot a.1 b.1", &[9, 7, 1]);
    assert_eq!(
        game.board.tokens()[&Id::new("worn-cover")].cells,
        [cell("C11")]
    );
    game.play("shoot a.1 b.1", &[9, 7, 1, 12]);
    assert_eq!(
        ["A11", "B11", "C11"].map(|it| game.terrain_at(cell(it))),
        [Terrain::LowWall, Terrain::Open, Terrain::Open]
    );
    assert_eq!(game.of("b.1").armor_value(), 2);
}

#[test]
fn size_degrades_cover() {
    let tier = |blue| behind(Terrain::LowWall, blue).attack().defense.cover.tier;
    assert_eq!(
        [tier("feral @C12"), tier("tinstar @C12")],
        [Tier::Soft, Tier::None]
    );
    assert_eq!(firefight("", "feral").model("b.1").base.cells().count(), 4);
}
