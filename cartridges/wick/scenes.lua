-- The cutscenes. Each is a plain function, which waits inside the flow's coroutine.
local record = require("record")
local sound = require("sound")
local stage = require("stage")
local stops = require("stops")

local scenes = {}

local function wait(ticks)
  for _ = 1, ticks do
    if stage.is_skipping then return end
    stage.next_tick()
    stage.is_skipping = stage.pressed.leave
  end
end

---Spells a line out, and waits for a press. One that comes early shows the whole line.
---@param who? "owl"|"wick"
---@param text string
local function say(who, text)
  local speech = { who = who, text = text, shown = 0 }
  stage.speech = speech
  while not stage.is_skipping do
    wait(1)
    if speech.shown < #text then
      speech.shown = stage.pressed.jump and #text or speech.shown + 1
      if who and speech.shown % 5 == 1 then sound.play(who) end
    elseif stage.pressed.jump then
      break
    end
  end
  stage.speech = nil
end

---@param actor Actor
local function glide(actor, x, y, ticks)
  local from_x, from_y = actor.x, actor.y
  for step = 1, ticks do
    wait(1)
    local part = console.ease_out(step / ticks)
    actor.x, actor.y, actor.is_moving = from_x + (x - from_x) * part, from_y + (y - from_y) * part, step < ticks
  end
end

local function noise(name)
  if not stage.is_skipping then sound.play(name) end
end

---A scene in which the owl lands beside the hero, has a talk with him and flies on.
---@param talk fun()
local function with_owl(talk)
  return function()
    local hero = stage.world.hero
    stage.owl = { x = hero.x + 150, y = hero.y - 110, is_moving = true }
    glide(stage.owl, hero.x + 26, hero.y, 55)
    talk()
    glide(stage.owl, hero.x + 320, hero.y - 150, 30)
  end
end

---Where the ship lies once she is safe.
---@return Actor
function scenes.harbour() return { x = 16, y = 146 } end

local SCRIPTS = {}

function SCRIPTS.opening()
  local pawn, ship = stage.pawn, stage.ship
  stage.pawn, stage.beam, stage.ship = nil, true, { x = -20, y = ship.y }
  wait(40)
  say(nil, "Every night, the Great Lamp brings\nthe boats of Gannet Rock home.")
  sound.set_music(nil)
  stage.gale = true
  noise("gale")
  wait(70)
  stage.beam = false
  noise("out")
  wait(40)
  say(nil, "Tonight a gale blew it out,\nand every other light on the island.")
  stage.gale = false
  glide(stage.ship, ship.x, ship.y, 70)
  stage.owl = { x = 272, y = 20, is_moving = true }
  glide(stage.owl, pawn.x + 22, pawn.y, 80)
  say("owl", "Hoo! The Marigold is still at sea,\nand there is not a flame left to guide her.")
  stage.pawn = pawn
  noise("appear")
  sound.set_music("island")
  wait(30)
  say("wick", "There is me. I was behind the teapot.")
  say("owl", "A candle stub! Well, you will have to do.\nLight each lamp from here to the top.")
  glide(stage.owl, 272, -20, 40)
end

SCRIPTS.wood = with_owl(function()
  say("owl", "The quay is alight, and the fireflies noticed.\nThey like you.")
  say("owl", "Gather enough, and they will show you\nplaces that are on no chart.")
end)

SCRIPTS.drip = with_owl(function()
  say("wick", "It is all walls in here. And I am melting.")
  say("owl", "Good! Warm wax is sticky.\nJump at a wall, and kick from side to side.")
end)

SCRIPTS.ledges = with_owl(function()
  say("wick", "That is too far. Nobody can jump that.")
  say("owl", "Feel that wind? It puts out a big flame,\nbut it carries a small one. Let it.")
end)

SCRIPTS.stair = with_owl(function()
  say("owl", "The Marigold is almost on the rocks,\nand the tide has broken in below.")
  say("wick", "I am a good deal shorter than I was.")
  say("owl", "You are exactly tall enough. Go!")
end)

SCRIPTS.cove = with_owl(function()
  say("owl", "So this is where the fireflies go.\nThe smugglers left their lamp, and their traps.")
end)

SCRIPTS.moon = with_owl(function()
  say("owl", "There is one lamp higher than the lighthouse.\nEven I have never been up there.")
  say("wick", "Then I will tell you what it is like.")
end)

function SCRIPTS.ending()
  sound.set_music(nil)
  wait(50)
  stage.beam = true
  sound.set_music("home")
  wait(90)
  say(nil, "The Great Lamp swept the sea,\nand the Marigold put her helm hard over.")
  local harbour = scenes.harbour()
  glide(stage.ship, harbour.x, harbour.y, 150)
  noise("bell")
  stage.owl = { x = 340, y = 0, is_moving = true }
  glide(stage.owl, stage.pawn.x - 24, stage.pawn.y, 60)
  say("owl", "Eleven aboard, and the cat. All home.")
  say("wick", "It is a very big flame. Is it still mine?")
  say("owl", "Every one on this island is.\nThat is how it works, with candles.")
  say(nil, ("The end. But the fireflies know one more way,\nand will show it to whoever has %d of them."):format(
    stops[#stops].needs))
end

---Plays the cutscene of this name, if there is one and this player has not seen it.
---@param id string
function scenes.show_once(id)
  if not SCRIPTS[id] or record.kept.seen[id] then return end
  stage.waits_for, stage.is_skipping = "reading", false
  SCRIPTS[id]()
  stage.waits_for, stage.is_skipping, stage.owl = nil, nil, nil
  record.see(id)
end

return scenes
