-- What each thing that happens sounds like, and the music.
local stage = require("stage")

local sound = {}

local BELL = "voice bell wave=sine volume=0.28 decay=260 sustain=0.1 release=240 echo=0.35; "

---Each is a tone, as its hertz, milliseconds and style, or the text of a tune.
local SOUNDS = {
  jump = { 260, 90, { wave = "square", duty = 0.25, slide = 560, volume = 0.22 } },
  ["wall-jump"] = { 340, 80, { wave = "square", duty = 0.125, slide = 760, volume = 0.24 } },
  land = { 140, 45, { wave = "triangle", slide = 60, volume = 0.5 } },
  flare = { 500, 60, { wave = "noise", slide = 2400, volume = 0.5, envelope = { release = 130 } } },
  stomp = { 520, 110, { wave = "square", slide = 130, volume = 0.3 } },
  bounce = { 130, 200, { wave = "triangle", slide = 780, volume = 0.7 } },
  crack = { 180, 70, { wave = "noise", volume = 0.35, channel = "crack", envelope = { release = 90 } } },
  out = { 1400, 90, { wave = "noise", slide = 160, volume = 0.55, envelope = { release = 260 } } },
  splash = { 300, 120, { wave = "noise", slide = 1500, volume = 0.55, envelope = { attack = 20, release = 320 } } },
  gale = { 150, 1100, { wave = "noise", slide = 700, volume = 0.5, envelope = { attack = 900, release = 1200 } } },
  appear = { 390, 120, { wave = "triangle", slide = 990, volume = 0.35 } },
  hop = { 440, 50, { wave = "triangle", slide = 660, volume = 0.45 } },
  refuse = { 130, 90, { wave = "square", volume = 0.18 } },
  owl = { 294, 40, { wave = "sine", volume = 0.45, channel = "voice" } },
  wick = { 740, 30, { wave = "triangle", volume = 0.3, channel = "voice" } },
  ember = "tempo 420; " .. BELL .. "bell: a5 e6:2",
  lantern = "tempo 260; " .. BELL .. "bell: d5 a5:3",
  choose = "tempo 340; " .. BELL .. "bell: d5 f#5 a5:2",
  secret = "tempo 220; " .. BELL .. "bell: f#5 g#5 c6 d6:3",
  firefly = "tempo 300; " .. BELL .. "bell: a5 d6 f#6 e6 a6:4",
  bell = "tempo 100; " .. BELL .. "bell: a5+e6:2 a5+e6:4 a5+e6:2 a5+e6:4",
  lamp = "music/lamp.tune",
}
local RUMBLES = { stomp = 0.3, bounce = 0.3, flare = 0.25, out = 0.8, splash = 0.6, lamp = 0.4 }

---@param name string
function sound.play(name)
  local it = SOUNDS[name]
  if type(it) == "string" then stage.effects.sound(it) else stage.effects.tone(table.unpack(it)) end
  if RUMBLES[name] then stage.effects.rumble(1, RUMBLES[name], 90) end
end

---@param name? string
function sound.set_music(name)
  console.set_music(name and "music/" .. name .. ".tune")
  console.set_music_speed(1)
end

---The music hurries as a tide comes close.
---@param world World
function sound.follow(world)
  if world.level.tide > 0 then console.set_music_speed(world.sea - world.hero.y < 40 and 1.15 or 1) end
end

return sound
