use super::*;

#[test]
fn ability_once_and_paid_reroll() {
    let mut game = firefight("+the-grudge", "");
    assert!(
        !game
            .play("ability a.1 the-grudge b.1", &[])
            .accepts("ability a.1 the-grudge b.1")
    );
    let mut game = fight(&["+hail-of-lead @C2", "@U2"], &["@C12"]);
    game.play("ability a.1 hail-of-lead b.1", &[1])
        .play("yes", &[6, 1, 1]);
    assert_eq!(
        (
            game.of("a.1").ap,
            game.of("a.1").weapons[0].uses,
            game.damage("b.1", Part::Legs)
        ),
        (0, 1, 1)
    );
}

#[test]
fn ability_rebel_yell() {
    let mut game = fight(&["+rebel-yell @C2", "@E2"], &["@C8", "@C12"]);
    game.alter("a.2", |it| it.body.grit_lost = 2)
        .play("ability a.1 rebel-yell", &[6]);
    assert_eq!(
        ["a.2", "b.1", "b.2"].map(|it| game.of(it).grit()),
        [8, 8, 7]
    );
}

#[test]
fn ability_kill_command() {
    assert_eq!(
        fight(&["@C2", "+kill-command @E2"], &["@C12"])
            .play("ability a.2 kill-command b.1", &[])
            .need(),
        4
    );
}

#[test]
fn ability_swing_for_the_fences() {
    assert_eq!(
        brawl("+swing-for-the-fences", "")
            .play("ability a.1 swing-for-the-fences b.1", &[7, 4, 1, 2])
            .at("b.1"),
        "J14"
    );
}

#[test]
fn ability_the_grudge() {
    let mut game = fight(&["+the-grudge @C2", "@E2"], &["@C12"]);
    game.play("ability a.1 the-grudge b.1", &[])
        .play("end", &[]);
    assert!(
        !game.play("shoot b.1 a.2", &[6]).wants_die() && game.play("shoot b.1 a.1", &[]).needs(6)
    );
}

#[test]
fn ability_haymaker() {
    let is_upright = |scar| {
        brawl("+haymaker", "")
            .scar("b.1", Part::Legs, scar)
            .play("ability a.1 haymaker b.1", &[7, 1, 1])
            .of("b.1")
            .is_upright()
    };
    assert!(is_upright(0) && !is_upright(3));
}

#[test]
fn ability_boobytrap() {
    let mut game = fight_on(
        table_with(&[("C3:C9", Terrain::Scrub, 0)]),
        &["+boobytrap @C2"],
        &["@C12"],
    );
    game.play("ability a.1 boobytrap", &[])
        .play("move b.1 C9", &[2, 1, 4]);
    assert_eq!(
        (
            game.damage("b.1", Part::Legs),
            game.damage("b.1", Part::Arms),
            game.state.ground.traps.len()
        ),
        (2, 2, 0)
    );
}

#[test]
fn ability_gogogo() {
    let mut game = fight(&["+gogogo @C2", "@C11"], &["@C12"]);
    game.play("ability a.1 gogogo a.2", &[])
        .play("choose I11", &[]);
    assert_eq!((game.at("a.2"), game.of("a.2").ap), ("I11".into(), 3));
}

#[test]
fn ability_beguile() {
    let mut game = firefight("+beguile", "");
    game.prepare("b.1")
        .play("ability a.1 beguile b.1", &[])
        .play("pass", &[])
        .play("end", &[]);
    assert!(game.of("a.1").has_prep && !game.of("b.1").has_prep);
}

#[test]
fn ability_call_angles() {
    let mut game = fight(&["+call-angles @C2", "@M2", "@N2"], &["@H12"]);
    game.play("ability a.1 call-angles", &[]);
    assert_eq!(
        ["a.1", "a.2", "a.3"].map(|it| game
            .attack_with("b.1", it, false)
            .defense
            .rerolls_failed_saves),
        [true, true, false]
    );
}

#[test]
fn ability_into_the_breach() {
    let helped = |status, dice: &[i32]| {
        fight(&["+into-the-breach @C2", "@Z30"], &["@C30"])
            .afflict("a.2", status)
            .play("ability a.1 into-the-breach a.2", dice)
            .of("a.2")
            .body
            .clone()
    };
    assert!(
        helped(Status::Panicked, &[]).statuses.is_empty()
            && helped(Status::Downed, &[]).statuses.is_empty()
    );
    assert_eq!(helped(Status::Shock, &[2]).shock_turns, 5);
}

#[test]
fn ability_virtuoso() {
    assert_eq!(
        firefight("+virtuoso", "")
            .play("ability a.1 virtuoso b.1", &[6, 12, 2])
            .damage("b.1", Part::Legs),
        2
    );
}

#[test]
fn ability_confound() {
    let mut game = fight(&["+confound @C2", "@C11"], &["@C12"]);
    assert!(
        game.scar("a.2", Part::Arms, 4)
            .play("ability a.1 confound a.2 b.1", &[])
            .needs(7)
    );
}

#[test]
fn ability_hail_of_lead() {
    assert_eq!(
        firefight("+hail-of-lead", "")
            .play("ability a.1 hail-of-lead b.1", &[6, 7, 1, 12])
            .speed(model("b.1")),
        inches(3)
    );
}

#[test]
fn ability_demolish() {
    let tier = |dice: &[i32]| {
        let mut game = fight_on(
            table_with(&[("A5:J5", Terrain::LowWall, 0)]),
            &["+demolish @C2"],
            &["@C30"],
        );
        game.alter("a.1", |it| {
            it.undergo(Effect::Winded, Until::NextActivationEnds)
        })
        .play("begin a.1", &[]);
        game.play("ability a.1 demolish C5", dice)
            .tier_at(cell("J5"))
    };
    assert_eq!([tier(&[6]), tier(&[7])], [Tier::Soft, Tier::None]);
}

#[test]
fn ability_spring_trap() {
    let mut game = fight(&["+spring-trap @T2"], &["@B30"]);
    assert!(
        !game.accepts("ability a.1 spring-trap a.1 T39")
            && !game.accepts("ability a.1 spring-trap a.1 B25")
    );
    assert_eq!(
        game.play("ability a.1 spring-trap a.1 B15", &[]).at("a.1"),
        "B15"
    );
}

#[test]
fn ability_flush_them_out() {
    let mut game = fight_on(
        table_with(&[("C11", Terrain::LowWall, 0)]),
        &["@C2", "+flush-them-out @C1"],
        &["@C12"],
    );
    assert!(game.play("ability a.2 flush-them-out b.1", &[]).needs(9));
    assert_eq!(game.dictate(&[1]).play("no", &[]).need(), 6);
    assert_eq!(game.play("shoot a.1 b.1", &[1]).need(), 8);
}

#[test]
fn ability_into_the_fray() {
    let mut game = fight(&["+into-the-fray @C2", "@E2"], &["@Z30"]);
    game.play("ability a.1 into-the-fray", &[])
        .play("choose C8", &[]);
    assert!(!game.accepts("choose K2"));
    assert_eq!(
        (game.play("choose E8", &[]).at("a.2"), game.of("a.2").ap),
        ("E8".into(), 3)
    );
}

#[test]
fn ability_re_arm() {
    let mut game = with_tags(fight(&["+medkit @C2", "+re-arm @E2"], &["@C12"]), &[]);
    game.alter("a.1", |it| {
        (it.weapons[0].reloading, it.gear[0].charges_used) = (1, 1)
    })
    .play("ability a.2 re-arm", &[]);
    assert!(
        !game
            .play("shoot a.1 b.1", &[1])
            .play("shoot a.1 b.1", &[1])
            .wants_die()
    );
    assert_eq!(game.of("a.1").charged_gear().len(), 1);
}

#[test]
fn ability_overwhelm() {
    assert_eq!(
        brawl("+overwhelm", "")
            .play("ability a.1 overwhelm", &[])
            .play("fight a.1 b.1", &[7, 4, 1])
            .of("b.1")
            .grit(),
        8
    );
}

#[test]
fn ability_by_the_nose() {
    let mut game = fight(&["+by-the-nose @C2", "@E2"], &["@C12"]);
    game.play("ability a.1 by-the-nose a.2 b.1", &[6, 1, 3]);
    assert_eq!(
        (
            game.damage("b.1", Part::Legs),
            need_of(&game.attack_with("b.1", "a.1", false))
        ),
        (0, 9)
    );
}

#[test]
fn ability_rebel_yell_takes_no_grit_from_the_indomitable() {
    let mut game = fight(&["+rebel-yell @C2"], &["+indomitable @C8"]);
    assert_eq!(
        game.play("ability a.1 rebel-yell", &[1]).of("b.1").grit(),
        7
    );
}
