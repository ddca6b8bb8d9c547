//! The words that the checks look for. Commas part the entries.

pub const NUMBERS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
pub const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
/// A small number in words is a figure only beside one of these.
pub const MEASURES: &str = "damage,point,points,hit,hp,feet,foot,ft,roll,rolls,rolled,rolling,health,for,a,takes,took,deals,dealt,regains,save";

/// Whoever is named next is the one who dies.
pub const KILLINGS: &str = "kill,kills,killed,killing,slay,slays,slew,slaying,beheads,finishes,destroys,murders,claims,snuffs,dispatches,\
    fells,ends the,life from,life out of,puts an end to";
pub const DEATHS: &str = "dies,died,die,dead,to death,slain,lifeless,corpse,corpses,carcass,perishes,perished,perish,expires,expired,fatal,\
    fatally,mortal,mortally,beheaded,destroyed,murdered,succumbs,succumbed,passes away,passed away,grave,graves,widow,husk,soulless,his soul,\
    her soul,s soul,its soul,last breath,final breath,his last,her last,its last,never again,never rise,never to,not rise,never wake,never get,\
    rise again,no more,for good,forever,eternal,to rest,its misery,his misery,her misery,his life,her life,its life,own life,s life,life leaves,\
    life has,life goes,life drains,light leaves,light goes out,goes still,lies still,falls still,stops breathing,heart stops,her remains,\
    his remains,its remains,nothing remains,to ash,to dust,to nothing,clean off,of existence,the gods,the ancestors,same fate,survives,\
    outlive,bury,mourn,is gone,was gone,the end of,last thing";
/// Within two words of those, these take them back.
pub const HEDGES: &str = "not,nearly,almost,near,half,long,if,like,as,might,t,nobody,thought,silence,silent,aim,centre,center,weight,rights,\
    world,walking,flesh,trees,eyes,lips,throat,runs,fights,fighting,clings,saves,refuses,yet,barely";
/// In a sentence about a death, these speak of everyone of a kind.
pub const EVERYONE: &str = "both,all,neither,every,each,too";

/// Kinds of creature that nobody would call another by.
pub const CREATURES: &str = "goblin,orc,ogre,troll,wolf,skeleton,zombie,dragon,kobold,spider,rat,ghost,ghoul,wraith,demon,devil,imp,cultist,\
    bat,crow,raven,boar,harpy,gnoll,hobgoblin,bugbear,vampire,golem,stranger,villager,horse,eagle,hawk,wyvern,lich,necromancer,elemental,\
    mastiff,hyena,crocodile,dryad,specter,spectre,hag,efreeti,mummy,wight,banshee,gargoyle,mimic,ooze,drake,shark,eel,scorpion,centipede,wasp,\
    vulture,panther,tiger,jackal,mule,pony,falcon,fox,cat,squire,innkeeper,barkeep,merchant,farmer,shepherd,miller,blacksmith,surgeon,child,\
    children,boy,girl,prisoner,captive,hostage,king,queen,duke,duchess,prince,princess,baron,lord,shaman,chieftain,chief,master,rider,handler,\
    ferryman,pilgrim,peasant,servant,apprentice,acolyte,lookout,sentry,cub,pup,brood,mate,hatchling,reinforcement,familiar,summoner,onlooker";
/// These are strangers only if they are not called "the".
pub const CALLINGS: &str = "bandit,giant,guard,guardsman,knight,wizard,priest,archer,hound,dog,snake,serpent,mage,witch,soldier,captain,\
    mercenary,thief,assassin,ranger,monk,nun,druid,bard,paladin,cleric,hunter,scout,sorcerer,warlock,healer,dwarf,elf,halfling,gnome,man,\
    woman,figure,bear,owl,lion,crossbowman,watchman,swarm";
/// Before a kind that is present, these speak of one more than there is.
pub const ONE_MORE: &str = "another,second,third,fourth,more,fresh";
pub const LIKENESSES: &str = "like,as,than,half,of";
