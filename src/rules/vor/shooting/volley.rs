//! Getting the most out of a model's MP, for a squad that fires on one command.

use super::targeting::{Mode, Shooter, Shot, Solution, Target};
use crate::engine::{ModelId, UnitId};
use crate::rules::vor::refusal::Refusal;
use crate::rules::vor::state::{Slot, Status};
use crate::rules::vor::weapon::Trait;

/// How many of a squad's nearest legal targets are weighed against each other.
const CANDIDATES: usize = 3;
/// In shots. A model that can fire more plans again after each, so it loses none.
const LONGEST_PLAN: usize = 6;

/// A shot, and the damage that it promises.
struct Prospect {
    solution: Solution,
    promise: i64,
}

impl Shooter<'_> {
    /// The best shots at a unit that its MP will buy, best first. None touches a friend.
    pub fn volley(&self, at: UnitId) -> Result<Vec<Solution>, Refusal> {
        let mut why_not = Refusal::NoGun;
        let mut prospects = Vec::new();
        for (slot, mode) in self.ways_to_fire() {
            match self.best_shot(slot, mode, at) {
                Ok(prospect) => prospects.push(prospect),
                Err(refusal) if why_not == Refusal::NoGun => why_not = refusal,
                Err(_) => {}
            }
        }
        prospects.sort_by_key(|it| -it.promise);
        let (_, bundle) = self.best_bundle(&prospects, &mut Vec::new(), 0, self.mp);
        if bundle.is_empty() {
            return Err(why_not);
        }
        Ok(bundle
            .into_iter()
            .map(|it| prospects[it].solution.clone())
            .collect())
    }

    /// Nought if it has no volley.
    pub fn volley_promise(&self, at: UnitId) -> i64 {
        self.volley(at)
            .iter()
            .flatten()
            .map(|solution| self.promise(solution))
            .sum()
    }

    /// The same as asking whether there is a volley, but quicker.
    pub fn can_fire_at(&self, unit: UnitId) -> Result<(), Refusal> {
        let mut why_not = None;
        for (slot, mode) in self.ways_to_fire() {
            match self.safe_shots(slot, mode, unit, 1) {
                Ok(_) => return Ok(()),
                Err(refusal) => why_not = why_not.or(Some(refusal)),
            }
        }
        Err(why_not.unwrap_or(Refusal::NoGun))
    }

    fn ways_to_fire(&self) -> impl Iterator<Item = (Slot, Mode)> {
        let guns = self.scene.weapons(self.model).filter(|it| it.1.is_gun());
        guns.flat_map(|(slot, gun)| {
            let burst = gun.is(Trait::FullAuto).then_some(Mode::FullAuto);
            [Mode::Single, Mode::Aimed]
                .into_iter()
                .chain(burst)
                .map(move |mode| (slot, mode))
        })
    }

    fn best_shot(&self, slot: Slot, mode: Mode, at: UnitId) -> Result<Prospect, Refusal> {
        let shots = self.safe_shots(slot, mode, at, CANDIDATES)?.into_iter();
        let prospects = shots.map(|solution| Prospect {
            promise: self.promise(&solution),
            solution,
        });
        prospects
            .min_by_key(|it| -it.promise)
            .ok_or(Refusal::OutOfSight)
    }

    /// At least one and at most `wanted`, nearest first; or why the nearest cannot be shot.
    fn safe_shots(
        &self,
        slot: Slot,
        mode: Mode,
        at: UnitId,
        wanted: usize,
    ) -> Result<Vec<Solution>, Refusal> {
        self.ready(slot, mode)?;
        let mut targets = self.scene.squad(at);
        targets.sort_by_key(|&it| self.scene.gap(self.model, it));
        let (mut shots, mut why_not) = (Vec::new(), None);
        for target in targets.into_iter().map(Target::Model) {
            match self
                .solve(Shot { slot, target, mode })
                .and_then(|it| self.unless_it_hits_friends(it))
            {
                Ok(solution) => shots.push(solution),
                Err(refusal) => why_not = why_not.or(Some(refusal)),
            }
            if shots.len() == wanted {
                break;
            }
        }
        if shots.is_empty() {
            Err(why_not.unwrap_or(Refusal::OutOfSight))
        } else {
            Ok(shots)
        }
    }

    fn unless_it_hits_friends(&self, solution: Solution) -> Result<Solution, Refusal> {
        let mut victims = solution.victims.iter().map(|it| it.0);
        match victims.find(|&it: &ModelId| !self.scene.are_enemies(self.model, it)) {
            Some(friend) => Err(Refusal::WouldHitFriend(friend)),
            None => Ok(solution),
        }
    }

    /// Never nothing, so that a hopeless shot is still preferred to none.
    fn promise(&self, solution: &Solution) -> i64 {
        let each = solution
            .victims
            .iter()
            .map(|(victim, attack)| attack.promise(self.scene.defence(*victim)));
        each.sum::<i64>().max(1)
    }

    /// Extends `taken` with prospects from `first` on, in whichever way promises most.
    fn best_bundle(
        &self,
        prospects: &[Prospect],
        taken: &mut Vec<usize>,
        first: usize,
        mp: i32,
    ) -> (i64, Vec<usize>) {
        let mut best = (
            taken.iter().map(|&it| prospects[it].promise).sum(),
            taken.clone(),
        );
        if taken.len() == LONGEST_PLAN {
            return best;
        }
        for (index, Prospect { solution, .. }) in prospects.iter().enumerate().skip(first) {
            let earlier = taken.iter().map(|&it| prospects[it].solution.shot);
            if solution.attack.cost <= mp && self.may_follow(solution.shot, earlier) {
                taken.push(index);
                let bundle = self.best_bundle(prospects, taken, index, mp - solution.attack.cost);
                taken.pop();
                if bundle.0 > best.0 {
                    best = bundle;
                }
            }
        }
        best
    }

    fn may_follow(&self, shot: Shot, mut earlier: impl Iterator<Item = Shot> + Clone) -> bool {
        let (scene, model) = (self.scene, self.model);
        let planned = earlier.clone().filter(|it| it.slot == shot.slot).count() as i32;
        if !scene.profile(model).is_infantry() {
            let fired = earlier.count() + scene.guns_fired(model);
            return planned == 0 && (fired == 0 || scene.may_fire_every_weapon(model));
        }
        let used = planned + scene.model(model).count(Status::Used(shot.slot));
        let second_burst = shot.mode.is_full_auto() && earlier.any(|it| it.mode.is_full_auto());
        !second_burst
            && self
                .weapon(shot.slot)
                .uses
                .is_none_or(|most| used < most.into())
    }
}
