//! No game is given up by a slip of the finger.

use super::*;
use crate::engine::{
    BadSetup, Catalogue, Cx, Forbidden, Mark, Menu, Odds, OddsQuery, Offer, Opening, Purpose,
    Rulebook, Ruleset, Seat, Step, Subject, World,
};
use crate::force::{Bill, Force};

/// The drill's cadets, who can only stand or flee.
struct LastStand;

static LAST_STAND: Rulebook = Rulebook::of::<LastStand>();

impl Ruleset for LastStand {
    const ID: &'static str = Drill::ID;
    const NAME: &'static str = "Last stand";
    const BLURB: &'static str = Drill::BLURB;
    const VERBS: &'static [&'static str] = &[];

    type Profiles = ();
    type State = ();

    fn load() -> Self {
        Self
    }

    fn catalogue(&self) -> Catalogue {
        Drill.catalogue()
    }

    fn check_force(&self, force: &Force) -> Bill {
        Drill.check_force(force)
    }

    fn odds(&self, query: &OddsQuery) -> Result<Odds, Forbidden> {
        Drill.odds(query)
    }

    fn prepare(&self, setup: &Setup) -> Result<Opening<Self>, BadSetup> {
        Ok(Opening {
            profiles: (),
            state: (),
            musters: Drill.prepare(setup)?.musters,
        })
    }

    fn marks(_: &World<Self>, _: Subject, _: &mut Vec<Mark>) {}

    fn step(cx: &mut Cx<Self>) -> Step {
        cx.begin_turn();
        let flees = cx.ask(Seat::FIRST, |_| {
            let flee = Offer::answer("flee", "Flee", true).purpose(Purpose::Retreat);
            let stand = Offer::answer("stand", "Stand", false);
            let wait = Offer::answer("wait", "Wait", false);
            Menu::list("stand or flee", [stand, wait, flee.minor()])
        })?;
        if flees {
            cx.finish_on_points("in flight")
        } else {
            Ok(())
        }
    }
}

#[test]
fn a_retreat_is_never_under_the_cursor_and_needs_a_yes() {
    let game = Game::start(&LAST_STAND, facing_off()).unwrap();
    let folder = TempDir::new().unwrap();
    let file = SaveFile::fresh(folder.path(), &game);
    let mut table = Harness::open(|cx| Ok(crate::tui::battle::start(file, game, None, cx)));
    table
        .press(".")
        .assert_shows("3 Flee")
        .assert_shows("▸1 Stand");
    table.press("Tab Tab").assert_shows("▸1 Stand");
    table.press("3").assert_shows("Are you sure?");
    table.press("Enter").assert_shows("stand or flee");
    table.press("3 y").assert_shows("The game is over");
}
