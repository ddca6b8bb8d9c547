use crate::scene::*;

/// A leader and a guildless resident who trust each other enough.
fn courtship() -> (Scene, ResidentId, ResidentId, GuildId) {
    let mut scene = Scene::with(|can| can.recruiting = true);
    let [leader, candidate] = scene.residents();
    let guild = scene.society.found_guild(leader).unwrap();
    scene.set_mutual_trust(leader, candidate, 3);
    (scene, leader, candidate, guild)
}

fn recruited_when(change: impl FnOnce(&mut Scene, ResidentId, ResidentId)) -> bool {
    let (mut scene, leader, candidate, guild) = courtship();
    change(&mut scene, leader, candidate);
    scene.live(ROUND);
    scene.resident(candidate).guild == Some(guild)
}

#[test]
fn recruiting_needs_trust_of_3_both_ways() {
    assert!(recruited_when(|_, _, _| {}));
    assert!(!recruited_when(|scene, leader, candidate| scene.set_trust(leader, candidate, 2)));
    assert!(!recruited_when(|scene, leader, candidate| scene.set_trust(candidate, leader, 2)));
}

#[test]
fn recruiting_needs_an_online_leader_and_a_party_candidate() {
    assert!(!recruited_when(|scene, leader, _| _ = scene.seen.remove(&leader.into())));
    assert!(!recruited_when(|scene, _, id| scene.view(id).spot.point.x = 36));
    assert!(!recruited_when(|scene, _, id| scene.view(id).level = 21));
    assert!(!recruited_when(|scene, _, id| scene.view(id).in_combat = true));
    assert!(!recruited_when(|scene, _, id| scene.view(id).faction = Faction::Tidebound));
}

#[test]
fn nobody_is_recruited_while_the_switch_is_off() {
    let off = Switches { automatic_parties: true, guild_recruitment: false };
    assert!(!recruited_when(|scene, _, _| scene.society.set_switches(off)));
}

#[test]
fn nobody_is_taken_from_another_guild() {
    assert!(!recruited_when(|scene, _, id| _ = scene.society.found_guild(id).unwrap()));

    let (mut scene, _, candidate, _) = courtship();
    let pending = scene.round();
    let own = scene.society.found_guild(candidate);
    scene.answer(&pending, Ok(()));
    assert_eq!(scene.resident(candidate).guild, own);
    assert_eq!(
        scene.society.proposal(pending[0].id).unwrap().outcome,
        Outcome::Failed(Failure::AlreadyInGuild)
    );
}

#[test]
fn a_recruit_must_consent() {
    let (mut scene, leader, candidate, _) = courtship();
    scene.seen.remove(&candidate.into());
    let loner = scene.resident_like(34, &[Quest]);
    scene.set_mutual_trust(leader, loner, 4);
    scene.live(ROUND);
    assert_eq!(
        scene.society.proposals().next_back().unwrap().outcome,
        Outcome::Declined(Decline::Reserved)
    );
    assert_eq!(scene.resident(loner).guild, None);
}

/// Two members of one guild, in one party.
fn guildmates(goal: GuildGoal) -> (Scene, ResidentId, ResidentId, GuildId) {
    let (mut scene, leader, member, guild) = courtship();
    scene.live(ROUND);
    scene.group(&[leader, member]);
    scene.society.set_guild_goal(guild, goal).unwrap();
    (scene, leader, member, guild)
}

fn progress(scene: &Scene, guild: GuildId) -> u32 {
    scene.society.guild(guild).unwrap().progress
}

#[test]
fn only_the_leader_recruits() {
    let (mut scene, _, member, _) = guildmates(GuildGoal::SharedQuests);
    let [friend] = scene.residents();
    scene.set_mutual_trust(member, friend, 50);
    assert_eq!(scene.live(HOUR), []);
    assert_eq!(scene.society.tally().guild_recruits, 1);
}

#[test]
fn shared_deeds_count_for_the_goal_that_names_them_and_only_between_members() {
    for (goal, counts, does_not) in [
        (GuildGoal::SharedQuests, quest(1), fight(1)),
        (GuildGoal::HelpInFights, fight(1), quest(1)),
    ] {
        let (mut scene, leader, member, guild) = guildmates(goal);
        let [outsider] = scene.residents();
        scene.group(&[leader, member, outsider]);
        scene.does(&[leader, member, outsider], does_not);
        scene.does(&[leader, outsider], counts);
        assert_eq!(progress(&scene, guild), 0);
        scene.does(&[member], counts);
        assert_eq!(progress(&scene, guild), 1);
    }
}

#[test]
fn reaching_a_map_counts_once_per_member_map_and_day() {
    let (mut scene, leader, member, guild) = guildmates(GuildGoal::ReachOtherMaps);
    let reach = |scene: &mut Scene, who, map| {
        scene.does(&[who], Deed::Crossed { from: MapId(3), to: MapId(map) });
        progress(scene, guild)
    };
    let today = [(leader, 2), (leader, 2), (leader, 1), (member, 2)];
    assert_eq!(today.map(|(who, map)| reach(&mut scene, who, map)), [1, 1, 2, 3]);
    scene.skip(DAY);
    assert_eq!(reach(&mut scene, leader, 2), 4);
}

#[test]
fn there_is_a_milestone_every_20_and_a_new_goal_resets_progress() {
    let (mut scene, leader, member, guild) = guildmates(GuildGoal::SharedQuests);
    for done in 1..=41 {
        scene.does(&[leader, member], quest(done));
        assert_eq!(
            scene.count(|told| matches!(told, Happening::GuildMilestone { .. })),
            done as usize / 20
        );
    }
    scene.society.set_guild_goal(guild, GuildGoal::SharedQuests).unwrap();
    assert_eq!(progress(&scene, guild), 41);
    scene.society.set_guild_goal(guild, GuildGoal::HelpInFights).unwrap();
    assert_eq!(progress(&scene, guild), 0);
    let unknown = scene.society.set_guild_goal(GuildId(9), GuildGoal::HelpInFights);
    assert_eq!(unknown, Err(Rejection::UnknownGuild(GuildId(9))));
}

#[test]
fn a_guild_passes_to_its_oldest_member_and_dissolves_with_its_last() {
    let (mut scene, leader, member, guild) = guildmates(GuildGoal::SharedQuests);
    scene.request(leader, Lifecycle::Retire);
    assert_eq!(scene.society.guild(guild).unwrap().leader, member.into());
    scene.request(member, Lifecycle::Retire);
    assert_eq!(scene.society.guild(guild), None);
    assert_eq!(scene.count(|told| matches!(told, Happening::GuildDissolved { .. })), 1);
}

#[test]
fn only_someone_with_three_friends_founds_a_guild() {
    let mut scene = Scene::with(|can| can.guild_life = true);
    let [liked, a, b, c] = scene.residents();
    for friend in [a, b] {
        scene.set_mutual_trust(liked, friend, 20);
    }
    assert_eq!(scene.live(10 * DAY), []);
    scene.set_mutual_trust(liked, c, 20);
    assert_eq!(scene.live(10 * DAY)[0].action, Action::FoundGuild { founder: liked });
}
