use super::*;
use crate::rules::sarcophagus::fighter::Malfunction;
use crate::rules::sarcophagus::{ground, morale, traits};

fn malfunctioning(dice: &[i32]) -> Game {
    let mut game = fight(&["hellhound-drone @C2", "@C7"], &["@C30"]);
    game.scar("a.1", Part::Head, 5).play("begin a.1", dice);
    game
}

fn with_drone(drone: &str, blue: &str) -> Game {
    let mut game = fight(&[&format!("+{drone} @C2")], &[blue]);
    game.run(&[], &[], |cx| {
        super::super::movement::put(cx, model("a.2"), cell("D2"));
        activation::ready(&mut cx[model("a.2")]);
        Ok(())
    });
    game
}

#[test]
fn gear_charges() {
    let mut game = firefight("+smoke-grenades", "");
    assert_eq!(game.play("use a.1 smoke-grenades H2", &[]).of("a.1").ap, 2);
    assert!(!game.accepts("use a.1 smoke-grenades H2"));
    assert!(
        game.alter("a.1", |it| (it.refit(), it.ap = 3).0)
            .accepts("use a.1 smoke-grenades C5")
    );
}

#[test]
fn gear_medkit() {
    let mut game = fight(&["+medkit @C2", "@C3"], &["@C30"]);
    game.hurt("a.2", Part::Arms, 4, &[1])
        .scar("a.2", Part::Legs, 6)
        .play("use a.1 medkit a.2", &[1]);
    assert_eq!(
        (
            game.damage("a.2", Part::Arms),
            game.damage("a.2", Part::Legs),
            game.of("a.2").vit()
        ),
        (1, 6, 3)
    );
}

#[test]
fn gear_frag_grenades() {
    let mut game = fight(&["+frag-grenades +custom-sight @C2"], &["@C12", "@C16"]);
    assert!(!game.accepts("use a.1 frag-grenades C13"));
    assert!(game.play("use a.1 frag-grenades C12", &[]).needs(7));
    game.dictate(&[7, 2, 1, 2, 4, 3]);
    assert_eq!(
        (
            game.damage("b.1", Part::Legs),
            game.damage("b.1", Part::Arms),
            game.wants_die()
        ),
        (2, 3, false)
    );
}

#[test]
fn gear_smoke_grenades() {
    let mut game = firefight("+smoke-grenades", "");
    assert!(
        !game
            .play("use a.1 smoke-grenades C7", &[])
            .accepts("shoot a.1 b.1")
    );
    game.arrange(ground::thin_smoke);
    assert!(!game.sees(model("a.1"), model("b.1")));
    game.arrange(|cx| (cx.begin_turn(), ground::thin_smoke(cx)).0);
    assert!(game.sees(model("a.1"), model("b.1")));
}

#[test]
fn gear_concussion_and_flashbang() {
    let mut game = firefight("+concussion-grenades +flashbang-grenades", "");
    game.play("use a.1 concussion-grenades C12", &[7, 4])
        .play("use a.1 flashbang-grenades C12", &[7, 3]);
    assert_eq!(
        (
            game.speed(model("b.1")),
            need_of(&game.attack_with("b.1", "a.1", false))
        ),
        (inches(2), 9)
    );
}

#[test]
fn gear_sights() {
    assert_eq!(
        ["+custom-sight", "+custom-sight +telescoping-optic"].map(|red| firefight(red, "").need()),
        [5, 4]
    );
}

#[test]
fn gear_mags_stabilizer_sling() {
    let mut game = with_tags(firefight("+extended-mags", ""), &[]);
    assert!(
        game.play("shoot a.1 b.1", &[1])
            .play("shoot a.1 b.1", &[1])
            .needs(3)
    );
    assert_eq!(
        game.dictate(&[2])
            .play("reload a.1 infantry-rifle", &[])
            .of("a.1")
            .ap,
        1
    );
    assert_eq!(
        firefight("+stabilizer", "").play("move a.1 C1", &[]).need(),
        7
    );
    assert_eq!(
        firefight("+weapon-sling", "")
            .play("swap a.1 survival-knife", &[])
            .of("a.1")
            .ap,
        3
    );
}

#[test]
fn gear_armor_upgrades() {
    let game = firefight(
        "+extra-thick-plating +extra-thick-plating +reinforced-harness +flesh-composite-under-armor",
        "",
    );
    let fighter = game.of("a.1");
    assert_eq!(
        (fighter.armor_save(), fighter.armor_value(), fighter.vit()),
        (7, 3, 4)
    );
}

#[test]
fn gear_sowblood() {
    let mut game = firefight("+sowblood", "");
    game.scar("a.1", Part::Torso, 5)
        .play("use a.1 sowblood a.1", &[]);
    for dice in [&[1][..], &[1], &[1], &[]] {
        game.alter("a.1", |it| it.duty.stage = Default::default())
            .wake("a.1", dice);
    }
    assert_eq!(game.damage("a.1", Part::Torso), 2);
}

#[test]
fn gear_razorbolas_and_man_traps() {
    let charge = |blue, dice: &[i32]| {
        let mut game = fight(&["@C2"], &[blue]);
        game.prepare("b.1")
            .play("charge a.1 b.1", &[])
            .play("pass", &[])
            .play("yes", dice);
        assert!(!game.of("b.1").has_prep);
        (
            game.damage("a.1", Part::Arms),
            game.damage("a.1", Part::Legs),
            game.is_engaged(model("a.1")),
        )
    };
    assert_eq!(
        [
            charge("+razorbolas @C8", &[4]),
            charge("+razorbolas @C8", &[5])
        ],
        [(0, 0, true), (2, 0, false)]
    );
    assert_eq!(
        [
            charge("+man-traps @C8", &[6]),
            charge("+man-traps @C8", &[5])
        ],
        [(0, 0, true), (0, 2, false)]
    );
}

#[test]
fn gear_binding_chains() {
    let mut game = fight(&["+binding-chains @C2"], &["@C3", "@C4"]);
    game.afflict("b.1", Status::Downed)
        .play("use a.1 binding-chains b.1", &[])
        .play("end", &[]);
    assert!(
        !game.accepts("stand b.1")
            && game
                .play("interact b.2 free-b.1", &[7])
                .accepts("stand b.1")
    );
    let mut game = fight(&["+binding-chains @C2"], &["@C3", "@Z30"]);
    assert!(
        !game
            .afflict("b.1", Status::Shock)
            .play("use a.1 binding-chains b.1", &[])
            .model("b.1")
            .is_alive()
    );
}

#[test]
fn drones_malfunction() {
    let mut game = firefight("", "cambion-drone");
    game.run(&[], &[], |cx| morale::test(cx, model("b.1")));
    assert!(
        game.hurt("b.1", Part::Legs, 7, &[12, 12, 1])
            .of("b.1")
            .is_under(Effect::Glitching)
    );
    assert!(
        firefight("", "cambion-drone")
            .hurt("b.1", Part::Head, 6, &[12, 12])
            .model("b.1")
            .is_alive()
    );
}

#[test]
fn malfunction_table() {
    assert_eq!(
        malfunctioning(&[1, 9, 1, 1, 2, 12]).damage("a.2", Part::Legs),
        2
    );
    assert!(!malfunctioning(&[4]).accepts("move a.1 C3"));
    assert!(
        malfunctioning(&[7])
            .play("move a.1 C3", &[])
            .refusal("shoot a.1 b.1")
            .contains("locked up")
    );
    let rebooted = malfunctioning(&[10]).of("a.1").clone();
    assert!(
        rebooted.has_prep
            && rebooted.ap == 0
            && rebooted.is_under(Effect::Malfunction(Malfunction::Reboot))
    );
}

#[test]
fn bonded_drone_leash() {
    let mut game = with_drone("fury-drone", "@C30");
    assert!(game.accepts("move a.2 J2") && !game.accepts("move a.2 K2"));
    assert_eq!(
        with_drone("fury-drone", "@C30").slay("a.2", "b.1").score(2),
        0
    );
    assert!(!game.slay("a.1", "b.1").model("a.2").is_alive());
}

#[test]
fn drone_fury() {
    let mut game = with_drone("fury-drone", "@C12");
    assert_eq!(
        game.play("shoot a.2 b.1 infantry-rifle-pair", &[1, 1])
            .need(),
        4
    );
    assert_eq!(game.play("shoot a.1 b.1", &[1]).need(), 6);
    assert!(
        fight_on(
            table_with(&[("A4:Z4", Terrain::Wall, 0)]),
            &["fury-drone @C2"],
            &["@C30"]
        )
        .accepts("move a.1 C9")
    );
}

#[test]
fn drone_imp() {
    let mut game = with_drone("imp-drone", "@C12");
    game.run(
        &[],
        &[
            "choose frag-grenades",
            "choose frag-grenades",
            "choose smoke-grenades",
        ],
        |cx| traits::before_deployment(cx, model("a.2")),
    );
    assert_eq!(game.of("a.2").gear.len(), 3);
    game.alter("a.1", |it| it.weapons[0].reloading = 1)
        .play("reload a.2 infantry-rifle", &[]);
    assert!(game.accepts("shoot a.1 b.1") && game.of("a.1").ap == 3);
}

#[test]
fn drone_lilim() {
    let mut game = with_drone("lilim-drone", "@C30");
    game.scar("a.1", Part::Arms, 3)
        .afflict("a.1", Status::Toxin)
        .play("stabilize a.2 a.1", &[7, 2]);
    assert_eq!(
        (game.damage("a.1", Part::Arms), game.of("a.2").gear.len()),
        (1, 2)
    );
}
