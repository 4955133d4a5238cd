//! A few words that two people read to each other to know that nobody sits between them.

use std::fmt;

/// One word for each value of a byte. The order is part of the protocol.
const WORDS: &str = "\
    acorn actor alarm album amber anchor angle ankle apple apron arrow atlas attic autumn badge bagel baker bamboo \
    banjo barn basket beach beaver bell berry bison blanket boat bonnet book bottle bread brick bridge broom bubble \
    bucket butter cabin cactus camel candle canoe canyon carpet carrot castle cedar cello chalk cherry chimney \
    circus clock cloud clover cobra cocoa comet copper coral cotton cradle crayon cricket crown daisy dancer desert \
    diamond dolphin donkey dragon drum eagle earth echo elbow engine falcon feather fence ferry fiddle finger flame \
    flute forest fossil fountain fox frog galaxy garden garlic ghost giant ginger glacier glove goat grape guitar \
    hammer harbor harp hazel helmet heron honey horse hotel igloo insect iron island ivory jacket jaguar jelly jewel \
    judge jungle kayak kettle kitten kiwi koala ladder lagoon lantern lemon leopard letter lily lion lizard lobster \
    magnet mango maple marble meadow melon mirror monkey moon moss muffin napkin needle nest noodle north nutmeg \
    oasis ocean olive onion opera orange orbit otter oven owl oyster paddle palace panda paper parrot peach pebble \
    pencil pepper piano pickle pigeon pillow pilot pirate planet pocket pony potato pumpkin puzzle quartz queen \
    quilt rabbit radio rainbow raven ribbon river robot rocket ruby saddle sailor salmon sandal scarf shadow sheep \
    silver sketch snail spider sponge spoon squirrel statue stone storm sugar summer swan table teapot temple \
    thunder ticket tiger toast tomato tower tractor trumpet tulip tunnel turtle umbrella uncle unicorn valley velvet \
    village violin volcano waffle wagon walnut walrus whale willow window winter wizard wolf yacht yellow yogurt \
    zebra zipper";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CheckWords([u8; 5]);

/// From five bytes that both ends of a link have derived from its handshake.
impl From<[u8; 5]> for CheckWords {
    fn from(bytes: [u8; 5]) -> Self {
        Self(bytes)
    }
}

impl fmt::Display for CheckWords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|byte| WORDS.split(' ').nth(byte.into()).unwrap_or_default()).join(" "))
    }
}

#[test]
fn every_byte_has_a_word_of_its_own() {
    assert_eq!(WORDS.split(' ').collect::<std::collections::HashSet<_>>().len(), 256);
}
