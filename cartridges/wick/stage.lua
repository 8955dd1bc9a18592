-- All that is going on now, for the flow and the cutscenes to change and the view to draw.

---@class Actor
---@field x number
---@field y number
---@field is_moving? boolean

---@class Speech
---@field who? "owl"|"wick" Without one, it is the storyteller's.
---@field text string
---@field shown integer How many letters are out.

---@class Stage
---@field tick integer
---@field held table<string, boolean> By action.
---@field pressed table<string, boolean>
---@field effects Effects
---@field is_race boolean
---@field stop integer The level that is chosen or being played.
---@field waits_for? "choice"|"play"|"reading" What the player's keys mean now.
---@field world? World There is none on the island.
---@field show? Show
---@field leaving integer The ticks for which the player has asked to leave the level.
---@field card? { millis: integer, is_best: boolean } What is shown once a lamp is lit.
---@field falls integer In this whole game.
---@field raced integer The ticks of a race's finished levels.
---@field shut number How far the picture has closed down to black, from 0 to 1.
---@field is_skipping? boolean The rest of this cutscene takes no time.
---@field speech? Speech
---@field pawn? Actor Wick, on the island.
---@field owl? Actor
---@field ship Actor
---@field beam? boolean The lighthouse is alight.
---@field gale? boolean
local stage = {
  LEAVE_TICKS = 30,
  tick = 0, held = {}, pressed = {}, stop = 1, leaving = 0, falls = 0, raced = 0, shut = 0, ship = { x = -20, y = 122 },
}

local ACTIONS = { "left", "right", "jump", "flare", "leave" }
local OPENING = 1 / 16

---@param input Input
---@param effects Effects
function stage.begin_tick(input, effects)
  stage.tick, stage.effects, stage.shut = input.tick(), effects, math.max(stage.shut - OPENING, 0)
  for _, action in ipairs(ACTIONS) do
    stage.held[action], stage.pressed[action] = input.held(action), input.pressed(action)
  end
end

---Waits for the next tick.
stage.next_tick = coroutine.yield

---Closes the picture down to black. It opens again by itself, on whatever is there by then.
function stage.close()
  for step = 1, 16 do
    stage.next_tick()
    stage.shut = step / 16
  end
end

return stage
