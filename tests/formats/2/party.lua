--[=[cartridge
console = "1.1"
bots = ["walker"]

[[mode]]
id = "party"
players = [1, 4]

[[axis]]
id = "move"
stick = "left"
keys = ["J", "L", "I", "K"]
]=]

-- Each player walks with a stick and types a line. `a` unlocks a level, and `b` ends the game.
local players, kept = {}, nil
local MARKS = { backspace = "<", enter = "/" }

function init(setup)
  kept = setup.progress or { level = 0 }
  for player = 1, setup.players do players[player] = { x = 0, y = 0, line = "" } end
  console.set_typing(true)
end

function update(input)
  local places = {}
  for player, it in ipairs(players) do
    local own = input.player(player)
    local x, y = own.axis("move")
    it.x, it.y, places[player] = it.x + x, it.y + y, #players + 1 - player
    for _, event in ipairs(own.events()) do it.line = it.line .. (event.text or MARKS[event.kind] or "") end
    console.set_score(math.floor(it.x), player)
  end
  if input.pressed("a") then
    kept.level = kept.level + 1
    console.set_progress(kept)
  end
  if input.pressed("b") and input.tick() > 0 then
    console.set_places(places)
    console.finish(#players)
  end
end

function bot()
  return function(controls)
    controls.axis("move", 0.5, 0)
    controls.type_text("z")
  end
end

function inspect() return { players = players, level = kept.level } end
