//! Custom force creation.

use super::*;

const GUN: &str = "strike: Ranged(power: 4, am: -1), ranges: [(5, 1), (10, 0), (20, -1)]";
const CANNON: &str = "strike: Ranged(power: 5, am: -2), ranges: [(5, 1), (10, 0), (20, -1)]";

pub(super) fn race(infantry: &[&str], vehicles: &[&str], units: &[&str]) -> Force {
    let list = |designs: &[&str]| {
        designs
            .iter()
            .map(|it| format!("({it})"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let race = format!(
        "(name: \"Ours\", infantry: [{}], vehicles: [{}])",
        list(infantry),
        list(vehicles)
    );
    let mut force = force("ours", units);
    force.extras.insert("race".to_owned(), race);
    force
}

fn check(infantry: &[&str], vehicles: &[&str], units: &[&str]) -> Bill {
    Vor::load().check_force(&race(infantry, vehicles, units))
}

fn design(name: &str, role: &str, attacks: &[&str]) -> String {
    let attacks: Vec<_> = attacks
        .iter()
        .enumerate()
        .map(|(index, it)| format!("(name: \"Arm{index}\", {it})"))
        .collect();
    format!(
        "name: \"{name}\", {role}, attacks: [{}]",
        attacks.join(", ")
    )
}

/// A medium leader, with so much more in its design.
fn leader(stats: &str, attacks: &[&str], options: &str) -> Bill {
    let role = format!("role: Leader, size: Medium, stats: ({stats})");
    check(
        &[&design("Boss", &role, attacks)],
        &[],
        &[&format!("boss {options}")],
    )
}

/// The price of an attack as an option; none if it is against the rules.
fn price(attack: &str) -> Option<i32> {
    let [with, without] =
        ["+arm1", ""].map(|options| leader("pow: 4, lif: 2", &[GUN, attack], options));
    with.is_legal()
        .then(|| with.points().0 - without.points().0)
}

#[test]
fn custom_force_unit_types() {
    let kind = |name, role| design(name, &format!("role: {role}, size: Medium"), &[]);
    for (role, most) in [
        ("Leader", 1),
        ("Basic(Few)", 3),
        ("Elite(Few)", 3),
        ("Individual", 2),
    ] {
        let designs = ["One", "Two", "Three", "Four"].map(|name| kind(name, role));
        let too_many = |count| {
            let designs: Vec<_> = designs[..count].iter().map(String::as_str).collect();
            check(&designs, &[], &["one"])
                .problems
                .iter()
                .any(|it| it.contains("types of"))
        };
        assert!(!too_many(most) && too_many(most + 1));
    }
    let designs = [
        kind("Grunt", "Basic(Few)"),
        kind("Guard", "Elite(Few)"),
        kind("Loner", "Individual"),
    ];
    let cart = design("Cart", "drive: Wheeled, weight: Light", &[]);
    let is_legal =
        |units: &[&str]| check(&designs.each_ref().map(String::as_str), &[&cart], units).is_legal();
    assert!(is_legal(&[
        "2 grunt", "2 guard", "loner", "loner", "2 cart"
    ]));
    assert!(!is_legal(&["2 grunt", "2 guard", "2 guard"]));
    assert!(!is_legal(&["2 grunt", "loner", "loner"]) && !is_legal(&["2 grunt", "2 cart"]));
}

#[test]
fn custom_squad_shape() {
    for (structure, sizes) in [("Few", 2..=4), ("Many", 5..=10)] {
        let grunt = design(
            "Grunt",
            &format!("role: Basic({structure}), size: Small"),
            &[],
        );
        for size in 1..=11 {
            assert_eq!(
                check(&[&grunt], &[], &[&format!("{size} grunt")]).is_legal(),
                sizes.contains(&size)
            );
        }
    }
}

#[test]
fn custom_stat_costs() {
    let cost = |stat: &str| leader(&format!("lif: 3, {stat}"), &[], "").points().0 - 13;
    let raised = [
        "mp: 11", "cc: 4", "rc: 4", "pow: 4", "bod: 4", "brn: 5", "gut: 5", "ar: 1",
    ];
    assert_eq!(raised.map(cost), [4, 1, 2, 2, 3, 1, 1, 3]);
    assert_eq!(
        [
            "mp: 9", "cc: 2", "rc: 2", "pow: 2", "bod: 2", "brn: 3", "gut: 3"
        ]
        .map(cost),
        [-4, -1, -1, -1, -2, -1, -1]
    );
    assert!(!leader("cc: 0", &[], "").is_legal() && !leader("cc: 8", &[], "").is_legal());
}

#[test]
fn custom_model_costs_five_at_least() {
    assert_eq!(leader("mp: 5", &[], "").points().0, 5);
    assert_eq!(leader("ar: 3", &[], "").points().0, 6);
}

#[test]
fn custom_vehicle_costs() {
    let cost = |more: &str| {
        let walker = design(
            "Cart",
            &format!("drive: Walker, weight: Medium {more}"),
            &[],
        );
        check(&[], &[&walker], &["cart"]).points().0 - 75
    };
    assert_eq!(
        [", rc: 3", ", rc: 4", ", rc: 5", ", rc: 6"].map(cost),
        [9, 12, 15, 18]
    );
    assert_eq!(
        [", cc: 3", ", cc: 4", ", cc: 5", ", cc: 6"].map(cost),
        [5, 7, 9, 12]
    );
    assert_eq!(cost(", cargo: Closed"), 0);
}

#[test]
fn custom_attack_slots() {
    let is_overloaded = |bill: Bill| {
        bill.problems
            .iter()
            .any(|it| it.contains("at most") || it.contains("only a walker"))
    };
    let carries = |role: &str, attacks: &[&str]| {
        !is_overloaded(check(
            &[&design(
                "One",
                &format!("role: {role}, size: Medium"),
                attacks,
            )],
            &[],
            &["one"],
        ))
    };
    assert!(
        carries("Leader", &[CANNON, CANNON, GUN])
            && !carries("Leader", &[CANNON; 3])
            && !carries("Leader", &[GUN; 4])
    );
    assert!(carries("Individual", &[CANNON, GUN]) && !carries("Individual", &[CANNON; 2]));
    assert!(carries("Elite(Few)", &[CANNON, GUN]) && !carries("Elite(Few)", &[CANNON; 2]));
    assert!(carries("Basic(Few)", &[GUN; 2]) && !carries("Basic(Few)", &[GUN, CANNON]));

    let mounts = |hull: &str, attacks: &[&str]| {
        !is_overloaded(check(
            &[],
            &[&design(
                "One",
                &format!("drive: Tracked, rc: 3, weight: {hull}"),
                attacks,
            )],
            &["one"],
        ))
    };
    assert!(
        mounts("Medium", &[CANNON])
            && mounts("Medium", &[GUN; 2])
            && !mounts("Medium", &[CANNON, GUN])
    );
    assert!(mounts("Heavy", &[CANNON; 2]) && !mounts("Heavy, cargo: Closed", &[CANNON]));
    assert!(!mounts("Heavy", &["strike: Melee(bonus: 0, am: 0)"]));
}

#[test]
fn custom_attack_modifiers() {
    let with = |modes| price(&format!("{GUN}, modes: [{modes}]"));
    assert_eq!(
        [
            "",
            "Blast(1)",
            "Blast(2)",
            "Blast(1), Indirect",
            "FullAuto",
            "TwoUses"
        ]
        .map(with),
        [5, 9, 13, 14, 11, 15].map(Some)
    );
    assert_eq!(["Indirect", "Blast(1), FullAuto"].map(with), [None; 2]);
    assert_eq!(
        price("strike: Ranged(power: 4, am: -1), modes: [Splash]"),
        Some(10)
    );
    assert_eq!(price(&format!("{CANNON}, modes: [TwoUses]")), None);
    assert_eq!(
        price("strike: Melee(bonus: 1, am: 0), modes: [TwoUses]"),
        Some(12)
    );
    assert_eq!(
        price("strike: Melee(bonus: 2, am: 0), modes: [TwoUses]"),
        None
    );
}

#[test]
fn custom_heavy_damage_cost() {
    let blast = format!("{CANNON}, modes: [Blast(2), Indirect]");
    let with = |attack: &str, damage| price(&format!("{attack}, damage: {damage}"));
    assert_eq!(
        [
            with(CANNON, 2),
            with(CANNON, 3),
            with(&blast, 2),
            with(&blast, 3)
        ],
        [22, 32, 38, 50].map(Some)
    );
    assert_eq!(with(GUN, 2), None);
}

#[test]
fn custom_primary_attack_discount() {
    let primary = |attack: &str| leader("lif: 2", &[attack], "").points().0 - 8;
    assert_eq!(primary(CANNON), 10);
    assert_eq!(primary(&format!("{CANNON}, damage: 3")), 29);
    assert_eq!(primary("strike: Melee(bonus: 1, am: -1)"), 2);
}

/// The book's own race. Its Storm Spider is misprinted at 58, and with POW 6 its Queen's bite is a
/// third heavy attack.
#[test]
fn the_arachnians_cost_what_the_formulas_say() {
    let (bite, mandibles) = (
        "strike: Melee(bonus: 1, am: -2)",
        "strike: Melee(bonus: 2, am: -2), damage: 2",
    );
    let (gob, spit) = (
        format!("{CANNON}, modes: [Blast(2)]"),
        "strike: Ranged(power: 5, am: -2), modes: [Splash]",
    );
    let infantry = [
        design(
            "Queen",
            "role: Leader, size: Large, stats: (mp: 10, cc: 6, rc: 4, pow: 6, bod: 6, brn: 6, gut: 7, lif: 3, ar: 4)",
            &[mandibles, bite, &gob],
        ),
        design(
            "Skitter",
            "role: Basic(Many), size: Small, stats: (cc: 4, rc: 2, pow: 3, bod: 3, brn: 4, gut: 5)",
            &[],
        ),
        design(
            "Weaver",
            "role: Basic(Many), size: Medium, stats: (mp: 12, cc: 4, pow: 4, bod: 4, brn: 5, gut: 6, ar: 3)",
            &[bite],
        ),
        design(
            "Venomlord",
            "role: Elite(Few), size: Medium, stats: (mp: 12, cc: 5, rc: 4, pow: 4, bod: 4, brn: 5, gut: 6, ar: 3)",
            &[bite, spit],
        ),
        design(
            "Spider",
            "role: Individual, size: Large, stats: (mp: 10, cc: 5, rc: 2, pow: 6, bod: 6, gut: 7, lif: 3, ar: 4)",
            &[mandibles],
        ),
    ];
    let beetle = design(
        "Beetle",
        "drive: Walker, weight: Medium, cc: 5, cargo: Closed",
        &[],
    );
    let bill = |units: &[&str]| check(&infantry.each_ref().map(String::as_str), &[&beetle], units);
    let models = [
        "queen",
        "queen +arm1",
        "queen +arm2",
        "skitter",
        "weaver",
        "venomlord",
        "venomlord +arm1",
        "spider",
        "beetle",
    ];
    assert_eq!(
        models.map(|it| bill(&[it]).points().0),
        [68, 72, 88, 5, 28, 31, 48, 61, 84]
    );
    let force = [
        "queen",
        "5 skitter",
        "5 weaver",
        "2 venomlord",
        "spider",
        "beetle",
    ];
    assert_eq!(
        bill(&force).problems,
        ["Queen: a leader has 3 attacks at most, 2 of them heavy"]
    );
}

#[test]
fn acid_rain_leaves_a_model_its_standard_attack() {
    let boss = design("Boss", "role: Leader, size: Medium", &[CANNON, GUN]);
    let mut scene = table(&[RIFLEMAN], &["vanguard @ K14"]).set("battle-terrain", "acid-rain");
    scene.setup.players[0].force = race(&[&boss], &[], &["boss +arm1"]);
    let game = scene.begin_after(&[5]);
    assert!(game.accepts("fire a.1 arm1 b.1") && !game.accepts("fire a.1 arm0 b.1"));
}
