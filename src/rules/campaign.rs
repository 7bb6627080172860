//! Linked battles, and the game that is played between them.

use super::{ForceChoice, Request};
use crate::engine::{
    BadSetup, Deed, Divergence, Game, Outcome, Playable, Record, Refused, Rulebook, Seat, Summons,
    Unresumable,
};

/// The streams of the campaign's seed from which its battles are seeded begin here.
const FIRST_BATTLE_STREAM: u64 = 1_000;

#[derive(Clone)]
pub struct Campaign {
    rulebook: &'static Rulebook,
    interludes: Game,
    /// The last is under way, or waits to be reported, for as long as its summons stands.
    battles: Vec<Game>,
    went_back: Option<Divergence>,
}

/// All that a campaign's file holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CampaignRecord {
    pub interludes: Record,
    pub battles: Vec<Record>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadCampaign {
    #[error("{0} has no campaigns")]
    NotOffered(&'static str),
    #[error(transparent)]
    Setup(#[from] BadSetup),
    #[error(transparent)]
    Unresumable(#[from] Unresumable),
    #[error("its battles are not the ones that its history calls for")]
    Battles,
    #[error("between battles, {0}")]
    Interlude(Divergence),
    #[error("in battle {0}, {1}")]
    Battle(usize, Divergence),
}

impl Campaign {
    /// The request is for the ordinary rulebook. The setting `battles` gives the length.
    pub fn start(request: &Request) -> Result<Self, BadCampaign> {
        let rulebook = request.rulebook;
        let request = Request {
            rulebook: interlude_rules(rulebook)?,
            ..request.clone()
        };
        let mut campaign = Self {
            rulebook,
            interludes: request.start()?,
            battles: Vec::new(),
            went_back: None,
        };
        campaign.open_battle()?;
        Ok(campaign)
    }

    pub fn resume(
        rulebook: &'static Rulebook,
        record: CampaignRecord,
    ) -> Result<Self, BadCampaign> {
        let interludes = Game::resume(interlude_rules(rulebook)?, record.interludes)?;
        let mut campaign = Self {
            rulebook,
            interludes: interludes.game,
            battles: Vec::new(),
            went_back: interludes.went_back,
        };
        for battle in record.battles {
            let battle = Game::resume(rulebook, battle)?;
            campaign.battles.push(battle.game);
            campaign.went_back = battle.went_back.or(campaign.went_back);
        }
        let most = campaign.reported() + usize::from(campaign.summons().is_some());
        if !(campaign.reported()..=most).contains(&campaign.battles.len()) {
            return Err(BadCampaign::Battles);
        }
        campaign.open_battle()?;
        Ok(campaign)
    }

    pub fn record(&self) -> CampaignRecord {
        CampaignRecord {
            interludes: self.interludes.record(),
            battles: self.battles.iter().map(Game::record).collect(),
        }
    }

    /// That of its battles.
    pub fn rulebook(&self) -> &'static Rulebook {
        self.rulebook
    }

    /// Where today's rules parted from the record, if they did when it was resumed.
    pub fn went_back(&self) -> Option<&Divergence> {
        self.went_back.as_ref()
    }

    /// The game between battles: its views hold the standings, the rosters and the fallen, and
    /// its log each veteran's story.
    pub fn interludes(&self) -> &Game {
        &self.interludes
    }

    /// In order, the one under way included.
    pub fn battles(&self) -> &[Game] {
        &self.battles
    }

    pub fn battles_finished(&self) -> usize {
        self.battles
            .iter()
            .filter(|battle| battle.outcome().is_some())
            .count()
    }

    /// Whether the [current game](Playable::game) is a battle.
    pub fn is_at_war(&self) -> bool {
        self.battles.len() > self.reported()
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.interludes.outcome()
    }

    /// Plays every battle and every interlude again, and compares them with the record.
    pub fn verify(&self) -> Result<(), BadCampaign> {
        self.interludes.verify().map_err(BadCampaign::Interlude)?;
        for (index, battle) in self.battles.iter().enumerate() {
            battle
                .verify()
                .map_err(|why| BadCampaign::Battle(index + 1, why))?;
        }
        for (command, battle) in self.reports().zip(&self.battles) {
            let mut before = self
                .interludes
                .branch(command - 1)
                .map_err(BadCampaign::Interlude)?;
            before.report(battle).map_err(|_| BadCampaign::Battles)?;
            let act = |game: &Game| game.journal().moments()[command].act.clone();
            if act(&before) != act(&self.interludes) {
                return Err(BadCampaign::Battles);
            }
        }
        Ok(())
    }

    fn summons(&self) -> Option<&Summons> {
        self.interludes.question()?.summons()
    }

    /// The commands of the interludes at which battles were reported.
    pub fn reports(&self) -> impl Iterator<Item = usize> {
        let moments = self.interludes.journal().moments().iter().enumerate();
        moments.filter_map(|(command, moment)| {
            matches!(moment.act.as_ref()?.deed, Deed::Report(_)).then_some(command)
        })
    }

    fn reported(&self) -> usize {
        self.reports().count()
    }

    /// Starts the battle that is called for, if it has not begun.
    fn open_battle(&mut self) -> Result<bool, BadSetup> {
        let Some(summons) = self.summons().filter(|_| !self.is_at_war()) else {
            return Ok(false);
        };
        let setup = self.interludes.setup();
        let seats = summons.sides.iter().map(|(seat, _)| *seat);
        let computer =
            |(index, seat)| Some((Seat::from_index(index), self.interludes.computer(seat)?));
        let request = Request {
            scenario: Some(summons.scenario.clone()),
            forces: summons
                .sides
                .iter()
                .map(|(_, force)| ForceChoice::Vouched(force.clone()))
                .collect(),
            names: seats
                .clone()
                .map(|seat| setup.players[seat.index()].name.clone())
                .collect(),
            computers: seats.enumerate().filter_map(computer).collect(),
            seed: Some(
                setup
                    .seed
                    .derive(FIRST_BATTLE_STREAM + self.battles.len() as u64),
            ),
            turns: setup.turns,
            dice: setup.dice,
            settings: summons.settings.clone(),
            ..Request::new(self.rulebook)
        };
        self.battles.push(request.start()?);
        Ok(true)
    }
}

impl Playable for Campaign {
    fn game(&self) -> &Game {
        self.battles
            .get(self.reported())
            .unwrap_or(&self.interludes)
    }

    fn game_mut(&mut self) -> &mut Game {
        let reported = self.reported();
        self.battles
            .get_mut(reported)
            .unwrap_or(&mut self.interludes)
    }

    /// A report is a command in the interludes' journal, so a result counts exactly once
    /// wherever the program is stopped.
    fn move_on(&mut self) -> Result<bool, Refused> {
        let finished = self
            .battles
            .get(self.reported())
            .filter(|it| it.outcome().is_some());
        let has_reported = finished.is_some();
        if let Some(battle) = finished {
            self.interludes.report(battle)?;
        }
        Ok(self.open_battle()? || has_reported)
    }
}

fn interlude_rules(rulebook: &Rulebook) -> Result<&'static Rulebook, BadCampaign> {
    rulebook
        .campaign()
        .ok_or(BadCampaign::NotOffered(rulebook.name))
}
