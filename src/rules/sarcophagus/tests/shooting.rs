use super::*;
use crate::rules::sarcophagus::attack::Luck;

fn plain(red: &str) -> Game {
    with_tags(firefight(red, ""), &[])
}

#[test]
fn trait_quickdraw() {
    assert_eq!(
        firefight("+quickdraw", "")
            .play("swap a.1 survival-knife", &[])
            .of("a.1")
            .ap,
        3
    );
    assert!(
        firefight("", "+quickdraw")
            .prepare("b.1")
            .play("move a.1 C3", &[])
            .accepts("ready b.1 swap survival-knife")
    );
}

#[test]
fn trait_crackshot() {
    assert!(
        firefight("+crackshot", "")
            .play("shoot a.1 b.1", &[5])
            .wants_die()
    );
    assert!(
        !firefight("+crackshot", "")
            .play("move a.1 C1", &[])
            .play("shoot a.1 b.1", &[5])
            .wants_die()
    );
}

#[test]
fn trait_named_weapon() {
    let mut game = firefight("+named-weapon +watch-sidearm +flak-revolver", "");
    assert_eq!(
        game.play("shoot a.1 b.1 watch-sidearm", &[7, 1, 1, 2])
            .damage("b.1", Part::Legs),
        2
    );
    assert!(
        !game
            .play("shoot a.1 b.1 flak-revolver", &[7, 4, 1])
            .wants_die()
    );
}

#[test]
fn trait_big_boss() {
    assert!(
        fight(&["+big-boss @C2"], &["@C3"])
            .play("fight a.1 b.1 infantry-rifle", &[])
            .needs(8)
    );
}

#[test]
fn trait_tinker() {
    let mut game = with_tags(
        firefight("+tinker", ""),
        &[Tag::Reload(1), Tag::Heavy, Tag::Overheat(1)],
    );
    game.alter("a.1", |it| it.pace = Pace::Ran)
        .play("shoot a.1 b.1", &[1])
        .play("shoot a.1 b.1", &[1, 12]);
    assert_eq!(game.of("a.1").weapons[0].heat, 0);
}

#[test]
fn trait_zero_in() {
    let mut game = plain("+zero-in");
    assert_eq!(
        game.prepare("a.1")
            .scar("a.1", Part::Arms, 4)
            .play("begin a.1", &[])
            .play("move a.1 C1", &[])
            .need(),
        7
    );
}

#[test]
fn trait_bulletstorm() {
    let mut game = plain("+bulletstorm");
    assert!(
        game.play("shoot a.1 b.1", &[1])
            .play("shoot a.1 b.1", &[1, 5])
            .play("shoot a.1 b.1", &[])
            .needs(8)
    );
    assert!(game.dictate(&[1]).needs(7));
}

#[test]
fn trait_called_shot() {
    let mut game = begin(
        with_group(
            with_group(open_table(), 1, &["+called-shot @C2"]),
            2,
            &["@C12"],
        )
        .build(),
    );
    assert_eq!(game.attack().shift_for(8), 4);
    assert_eq!(
        game.play("shoot a.1 b.1", &[8, 1, 1]).attack().shift_for(8),
        2
    );
}

#[test]
fn trait_equilibrium() {
    let mut game = firefight("aberrant +equilibrium", "");
    assert_eq!(need_of(&game.attack_with("a.1", "b.1", true)), 6);
    game.alter("a.1", |it| {
        it.weapons
            .iter_mut()
            .take(2)
            .for_each(|gun| gun.reloading = 1)
    })
    .play("reload a.1 shredder-pistol", &[]);
    assert!(game.of("a.1").weapons.iter().all(|gun| gun.reloading == 0));
}

#[test]
fn trait_spray_and_pray() {
    let mut game = plain("+spray-and-pray");
    assert_eq!(
        [game.need(), game.play("shoot a.1 b.1", &[1]).need()],
        [7, 5]
    );
    assert!(
        game.play("shoot a.1 b.1", &[1, 12])
            .of("a.1")
            .is_under(Effect::SprayAndPray)
    );
}

#[test]
fn trait_snapfire() {
    assert_eq!(
        plain("+snapfire")
            .alter("a.1", |it| it.pace = Pace::Ran)
            .need(),
        7
    );
}

#[test]
fn trait_doorkicker() {
    let room = [("A1:F13", Terrain::Floor, 0), ("C11", Terrain::Window, 0)];
    let need = |red| fight_on(table_with(&room), &[red], &["@C12"]).need();
    assert_eq!([need("+doorkicker @C2"), need("@C2")], [6, 8]);
}

#[test]
fn trait_i_see_you() {
    let mut game = fight(&["+outrider-dmr @C2"], &["+i-see-you @C30"]);
    assert!(
        game.play("shoot a.1 b.1", &[1])
            .play("choose a.1", &[])
            .needs(8)
    );
    assert_eq!(
        game.dictate(&[1]).play("shoot a.1 b.1", &[1, 12]).asked(),
        1
    );
}

#[test]
fn trait_keep_the_change() {
    let mut game = fight(&["+keep-the-change @C2"], &["@C12", "@H12"]);
    game.scar("b.1", Part::Legs, 5)
        .play("shoot a.1 b.1", &[6, 1, 3, 12, 4, 7, 4]);
    assert_eq!(game.damage("b.2", Part::Arms), 2);
}

#[test]
fn trait_big_game_hunter() {
    let luck = firefight("+big-game-hunter", "")
        .scar("b.1", Part::Head, 3)
        .attack()
        .blow
        .luck;
    assert_eq!(
        Part::ALL.map(|part| luck[part]),
        [
            Luck::BestOfTwo,
            Luck::Plain,
            Luck::BestOfTwo,
            Luck::BestOfTwo
        ]
    );
}

#[test]
fn trait_angel_eyes() {
    assert_eq!(
        plain("+angel-eyes")
            .play("shoot a.1 b.1", &[7, 7, 12, 1])
            .of("b.1")
            .armor_value(),
        1
    );
}

#[test]
fn trait_hollowpoints() {
    assert_eq!(
        firefight("+hollowpoints", "")
            .play("shoot a.1 b.1", &[6, 1, 3, 12])
            .of("b.1")
            .stacks(Status::Bleedout),
        1
    );
}

#[test]
fn trait_hustler() {
    let walled = |ally| {
        fight_on(
            table_with(&[("A7:F7", Terrain::Wall, 0)]),
            &["+hustler @C2", ally],
            &["@C12"],
        )
    };
    assert!(!walled("@D2").accepts("shoot a.1 b.1"));
    assert_eq!(with_tags(walled("@J12"), &[Tag::Ruinous]).need(), 9);
}

#[test]
fn trait_diehard() {
    assert_eq!(plain("+diehard").scar("a.1", Part::Arms, 4).need(), 7);
    assert_eq!(firefight("", "+diehard").attack().blow.negation, 0);
}

#[test]
fn trait_mag_dump() {
    assert_eq!(
        plain("+mag-dump")
            .play("shoot a.1 b.1", &[10, 1, 1])
            .damage("b.1", Part::Legs),
        2
    );
}

#[test]
fn rof_limits_uses_within_one_activation_only() {
    let mut game = firefight("", "");
    assert_eq!(
        game.play("shoot a.1 b.1", &[1]).of("a.1").weapons[0].uses,
        1
    );
    assert_eq!(game.play("end", &[]).of("a.1").weapons[0].uses, 0);
}

#[test]
fn trait_late_goodbye_eases_a_run_that_ends_in_sight() {
    let need = |red| {
        firefight(red, "")
            .play("move a.1 D2", &[])
            .play("move a.1 E2", &[])
            .need()
    };
    assert_eq!(["", "+late-goodbye"].map(need), [9, 8]);
}
