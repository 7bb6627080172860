use super::*;
use crate::rules::RULEBOOKS;
use crate::tui::testing::Harness;
use crate::tui::workpiece::Original;

fn stock_forces() -> impl Iterator<Item = (&'static Rulebook, &'static Force)> {
    RULEBOOKS
        .iter()
        .map(|rulebook| (rulebook, &rulebook.stock_forces()[0].1))
}

fn saved(screen: &mut Harness, rulebook: &Rulebook) -> Force {
    screen
        .press("s Ctrl-U")
        .type_text("Mine")
        .press("Enter")
        .assert_hides("not saved");
    files::read_ron(&screen.stack.cx.home.forces(rulebook.id).join("mine.ron")).unwrap()
}

#[test]
fn a_force_is_built_from_nothing_for_every_faction() {
    let factions = RULEBOOKS.iter().flat_map(|it| {
        it.catalogue()
            .factions
            .iter()
            .map(move |faction| (it, faction))
    });
    for (index, (rulebook, faction)) in factions.enumerate() {
        let mut screen = Harness::new(NewForce::default());
        screen
            .press(&"Down ".repeat(index))
            .press("Enter")
            .assert_shows("Add a unit");
        screen.assert_shows(" pts ").press("Enter");
        let force = saved(&mut screen, rulebook);
        assert_eq!(
            (&force.faction, &force.units[0].models),
            (&faction.id, &faction.units[0])
        );
        screen.assert_shows(&format!("{} points", rulebook.check_force(&force).points()));
    }
}

#[test]
fn every_model_of_every_faction_has_a_card() {
    for (rulebook, force) in stock_forces() {
        for faction in &rulebook.catalogue().factions {
            let force = Force {
                faction: faction.id.clone(),
                extras: Default::default(),
                ..force.clone()
            };
            let army = Army::of(&force, rulebook);
            for model in &faction.models {
                let card = army.card(&ModelSpec::one(model.id.clone()));
                assert!(
                    card.is_some_and(|it| !it.stats.is_empty()),
                    "{} {}",
                    rulebook.id,
                    model.id
                );
            }
        }
    }
}

#[test]
fn a_broken_rule_shows_as_it_happens_and_is_undone() {
    for (rulebook, force) in stock_forces() {
        let mut screen = Harness::new(Builder::new(
            Work::on(force.clone(), Original::BuiltIn),
            rulebook,
        ));
        screen
            .assert_shows("It is legal")
            .assert_draws_at_every_size();
        screen.press("a").assert_draws_at_every_size().press("Esc");
        screen
            .press("Down")
            .press(&"+ ".repeat(30))
            .assert_hides("It is legal")
            .assert_shows("✗");
        screen
            .press(&"u ".repeat(30))
            .assert_shows("It is legal")
            .assert_shows("built in");
        screen.press("Esc");
        assert!(screen.stack.is_empty());
    }
}

#[test]
fn one_model_of_a_line_takes_an_option_of_its_own() {
    // In some lists every variant is a model of its own, and there are no options.
    let equippable = stock_forces().filter_map(|(rulebook, force)| {
        let army = Army::of(force, rulebook);
        let model = army
            .faction()?
            .models
            .iter()
            .find(|it| !it.options.is_empty())?;
        Some((rulebook, army, model))
    });
    for (rulebook, army, model) in equippable {
        let force = army.only(&[format!("2 {}", model.id).parse().unwrap()]);
        let mut screen = Harness::new(Builder::new(Work::on(force, Original::New), rulebook));
        screen
            .press("+ 1 Enter Enter")
            .assert_shows("[x]")
            .press("Esc n")
            .type_text("Scouts")
            .press("Enter");
        let unit = saved(&mut screen, rulebook).units.remove(0);
        let lines = Vec::from_iter(unit.models.iter().map(ToString::to_string));
        assert_eq!(
            lines,
            [
                format!("2 {}", model.id),
                format!("{} +{}", model.id, model.options[0].0)
            ]
        );
        assert_eq!(unit.name.as_deref(), Some("Scouts"));
    }
}

#[test]
fn a_field_is_plain_words_or_ron() {
    assert_eq!(
        read_value("boss +cal-2"),
        Ok(Some("\"boss +cal-2\"".to_owned()))
    );
    assert_eq!(read_value("(size: 1)"), Ok(Some("(size: 1)".to_owned())));
    assert_eq!(read_value(""), Ok(None));
    assert!(read_value("(size: 1").is_err());
}
