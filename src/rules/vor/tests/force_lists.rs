//! What each faction may field.

use super::*;
use crate::rules::vor::force_lists::ForceLists;

const STANDARD: &str = "sergeant, 8 standard-infantry";

#[track_caller]
fn allows(faction: &str, units: &[&str]) {
    assert_eq!(bill(faction, units).problems, [""; 0]);
}

#[track_caller]
fn forbids(faction: &str, units: &[&str]) {
    assert_eq!(
        bill(faction, units).problems.len(),
        1,
        "{:?}",
        bill(faction, units).problems
    );
}

fn plus<'a>(unit: &'a str, count: usize, others: &[&'a str]) -> Vec<&'a str> {
    [&vec![unit; count], others].concat()
}

#[test]
fn growler_pup_and_onehorn_limits() {
    allows("growlers", &["4 pup", "3 onehorn"]);
    ["3 pup", "7 pup", "2 onehorn"]
        .into_iter()
        .for_each(|it| forbids("growlers", &[it]));
    allows("growlers", &["6 pup"; 4]);
    forbids("growlers", &["5 pup"; 5]);
    allows("growlers", &plus("6 pup", 5, &["momma"]));
    forbids("growlers", &["3 onehorn"; 5]);
    allows("growlers", &plus("3 onehorn", 5, &["4 pup"]));
}

#[test]
fn extra_mommas_cost_double() {
    assert_eq!(bill("growlers", &["momma"; 3]).points().0, 120);
    assert_eq!(
        bill("growlers", &plus("momma", 3, &["momma +vicious-claws"]))
            .points()
            .0,
        205
    );
}

#[test]
fn bull_and_chieftain_limits() {
    allows("growlers", &["bull"; 6]);
    forbids("growlers", &["bull"; 7]);
    allows("growlers", &plus("bull", 7, &["3 onehorn"]));
    forbids("growlers", &["bull +frenzy +shockwave +mighty-leap"]);
    allows(
        "growlers",
        &["chieftain +frenzy +shockwave +mighty-leap +super-tough-frame"],
    );
    forbids(
        "growlers",
        &["chieftain +frenzy +shockwave +mighty-leap +fearsome-roar"],
    );
    forbids("growlers", &["chieftain"; 2]);
}

#[test]
fn union_squad_structure() {
    allows(
        "union",
        &[
            STANDARD,
            "sergeant, 6 elite-infantry",
            "sergeant, 8 brawler",
        ],
    );
    for squad in [
        "8 standard-infantry",
        "2 sergeant, 8 standard-infantry",
        "sergeant, 7 standard-infantry",
        "sergeant, 6 brawler",
    ] {
        forbids("union", &[squad]);
    }
    forbids("union", &[STANDARD, "sergeant, 5 elite-infantry"]);
    forbids("union", &plus("sergeant, 6 elite-infantry", 2, &[STANDARD]));
}

#[test]
fn union_squad_weapon_limits() {
    for option in ["rottweiler-machine-gun", "bulldog-support-rifle"] {
        allows(
            "union",
            &[&format!(
                "sergeant, 7 standard-infantry, standard-infantry +{option}"
            )],
        );
        forbids(
            "union",
            &[&format!(
                "sergeant, 6 standard-infantry, 2 standard-infantry +{option}"
            )],
        );
    }
    allows(
        "union",
        &[
            STANDARD,
            "sergeant, 4 elite-infantry, 3 elite-infantry +bulldog-support-rifle",
        ],
    );
    forbids(
        "union",
        &[
            STANDARD,
            "sergeant, 3 elite-infantry, 4 elite-infantry +bulldog-support-rifle",
        ],
    );
    allows("union", &["sergeant, 8 standard-infantry +frag-grenades"]);
    forbids(
        "union",
        &["sergeant, standard-infantry, 7 standard-infantry +frag-grenades"],
    );
    forbids(
        "union",
        &[STANDARD, "sergeant, 6 brawler +punisher +vibro-knife"],
    );
}

#[test]
fn union_leader_limits() {
    forbids("union", &["commander"; 2]);
    assert_eq!(bill("union", &["commander +vibro-knife"]).points().0, 50);
    forbids("union", &["commander +vibro-knife +punisher"]);
    allows(
        "union",
        &["sergeant +move-it +no-time-to-die, 8 standard-infantry"],
    );
    forbids(
        "union",
        &["sergeant +move-it +no-time-to-die +fire-fire-fire, 8 standard-infantry"],
    );
}

#[test]
fn zykhee_force_limits() {
    allows(
        "zykhee",
        &[
            "3 ragha-warrior",
            "6 scout",
            "second-circle-mystic +soul-forge +wall-of-souls",
        ],
    );
    ["2 ragha-warrior", "7 divakk-warrior", "3 scout"]
        .into_iter()
        .for_each(|it| forbids("zykhee", &[it]));
    forbids("zykhee", &["3 ragha-warrior", "first-circle-mystic"]);
    forbids(
        "zykhee",
        &plus(
            "3 ragha-warrior",
            2,
            &["first-circle-mystic +soul-forge +wall-of-souls"],
        ),
    );
    forbids(
        "zykhee",
        &plus("3 ragha-warrior", 8, &["first-circle-mystic"; 4]),
    );
}

#[test]
fn warrior_tip_and_tattoo_limits() {
    for squad in [
        "3 ragha-warrior +blast-tip +electro-tip +blur",
        "3 divakk-warrior +laser-tip +pod-tip +heavy-warrior-armor",
        "3 kachar-warrior +blast-tip +laser-tip",
    ] {
        allows("zykhee", &[squad]);
    }
    for squad in [
        "3 ragha-warrior +blast-tip +electro-tip +heavy-blade",
        "3 ragha-warrior +laser-tip",
        "3 divakk-warrior +blast-tip",
        "3 kachar-warrior +laser-tip +pod-tip",
        "3 kachar-warrior +blur +speed",
        "3 kachar-warrior +heavy-warrior-armor",
    ] {
        forbids("zykhee", &[squad]);
    }
}

#[test]
fn neo_soviet_force_limits() {
    allows(
        "neo-soviets",
        &[
            "kommander",
            "officer",
            "10 rad-trooper",
            "6 vanguard",
            "3 chemgrunt",
        ],
    );
    for units in [
        &["kommander"; 2][..],
        &["officer", "5 rad-trooper"],
        &["4 rad-trooper"],
        &["6 vanguard"],
        &["2 chemgrunt"],
    ] {
        forbids("neo-soviets", units);
    }
    forbids("neo-soviets", &["5 rad-trooper", "9 vanguard"]);
}

#[test]
fn neo_soviet_option_limits() {
    forbids("neo-soviets", &["kommander +bayonet +rad-baton"]);
    forbids("neo-soviets", &["5 rad-trooper +bayonet +rad-grenades"]);
    forbids(
        "neo-soviets",
        &["5 rad-trooper", "4 vanguard, 2 vanguard +heavy-machine-gun"],
    );
    for (leader, keeps_pistol) in [
        ("kommander +rad-baton @ K5", false),
        ("officer +rad-baton @ K5", true),
    ] {
        assert_eq!(
            acting(&[leader], &["pup @ K9"]).accepts("fire a.1 viper-pistol b.1"),
            keeps_pistol
        );
    }
}

#[test]
fn cyclopes_divide_evenly() {
    let with = |officers, cyclopes: &[&'static str]| {
        [
            &plus("5 rad-trooper", 4, &vec!["officer"; officers]),
            cyclopes,
        ]
        .concat()
    };
    allows("neo-soviets", &with(1, &["cyclops"]));
    allows("neo-soviets", &with(2, &["2 cyclops", "2 cyclops"]));
    forbids("neo-soviets", &with(1, &["2 cyclops", "2 cyclops"]));
    forbids("neo-soviets", &with(2, &["3 cyclops", "cyclops"]));
    forbids("neo-soviets", &with(1, &["2 cyclops", "cyclops"]));
}

#[test]
fn a_model_of_ones_own_with_wild_figures_is_a_fault_and_never_mustered() {
    let muster = |[points, mp, armor, modifier]: [i32; 4]| {
        let text = format!(
            r#"([("own", (
                name: "Own", units: [(name: "Brute", model: "brute")], limits: [],
                models: [(
                    id: "brute", name: "Brute", points: {points}, size: Medium,
                    stats: (mp: {mp}, lif: 1), weapons: ["gun"],
                    options: [(id: "plate", points: 1, effects: [Armor({armor})])],
                )],
                weapons: {{"gun": (
                    id: "gun", name: "Gun", cost: 3, power: Fixed(3),
                    delivery: Ranged([(Short, 10, {modifier})]),
                )}},
            ))])"#
        );
        let lists: ForceLists = ron::from_str(&text).unwrap();
        let (units, bill) = lists.muster(&force("own", &["brute +plate"]));
        (units[0].models.len(), bill.is_legal())
    };
    assert_eq!(muster([5; 4]), (1, true));
    for wild in 0..4 {
        let mut figures = [5; 4];
        figures[wild] = i32::MAX;
        assert_eq!(muster(figures), (0, false), "{figures:?}");
    }
}
