/** Plain words for passphrases and witnesses. None means anything to a secret filter. */
export const WORDS =
  `acorn alder almond amber anchor apple apron arbor arrow aspen autumn badger bamboo banjo barley
basil basket beacon beaver berry birch bison blanket bloom border bottle branch breeze brick bridge brook bucket
butter button cabin cactus camel candle canoe canyon carpet carrot castle cedar cellar chalk cherry cider circle
cliff cloud clover cobalt cocoa comet copper coral cotton cradle crane crater creek cricket daisy delta desert
dolphin donkey dragon drum eagle easel elbow ember engine fable falcon feather fennel ferry fiddle field flame
flannel flute forest fossil fountain garden garlic ginger glacier globe goose grape gravel grove hammer harbor
harvest hazel heron hickory honey horizon igloo indigo island ivory jacket jaguar jasmine jungle juniper kayak
kettle kitten koala ladder lagoon lantern laurel lemon lentil lilac linen lizard llama lobster lotus magnet mango
maple marble meadow melon meteor mitten monsoon moose morning mosaic muffin mustard napkin nectar needle nickel
noodle nutmeg oasis ocean olive onion orange orchard otter oyster paddle panda paper parrot pasture peach pebble
pelican pencil pepper piano pickle pigeon pillow planet plum pocket pond poppy potato prairie puddle pumpkin
puzzle quartz quilt rabbit radish raisin raven ribbon ridge river robin rocket saddle saffron salmon sandal satin
shadow shovel silver sketch sleigh spider spinach spring spruce squash stable stone summer sunset swallow teapot
temple thimble thistle thunder tiger timber tomato topaz tower trail trumpet tulip tundra tunnel turnip turtle
valley velvet village violet violin wagon walnut walrus whale wheat whistle willow window winter wizard wolf
yarrow yellow yogurt zebra zephyr zinc apricot biscuit compass daffodil emerald firefly gazelle hedgehog iceberg
lavender mandolin`.split(/\s+/);
