-- Snake: eat, grow, and keep off your own tail.

local COLUMNS, ROWS, CELL, LEFT, TOP = 28, 14, 40, 80, 112
local WAYS = { up = { 0, -1 }, down = { 0, 1 }, left = { -1, 0 }, right = { 1, 0 } }
local OPPOSITE = { up = "down", down = "up", left = "right", right = "left" }
local MUSIC = [[tempo 116; voice bass volume=0.3; voice pluck wave=pulse volume=0.08 sustain=0 cutoff=2400 echo=0.4
  bass: a2:3 a2 e3:2 f2:3 f2 c3:2 c3:3 c3 g2:2 g2:3 b2 d3:2
  pluck: a4:2 c5 e5 c5 a4 c5 f5 c5 g4 c5 e5 g5 d5 b4 g4 - e5 - a5 g5 f5 - c5 a4 e5 - g5 e5 d5 - b4 -]]

local snake = { { x = 6, y = 7 }, { x = 5, y = 7 }, { x = 4, y = 7 } } -- head first
local fruit = { x = 18, y = 7, worth = 10 }
local heading, turns, pace = "right", {}, 9 -- pace: ticks from one step to the next
local vacated, moved_at, eaten, dead = snake[3], nil, nil, false

local function beside(cell, way) return { x = cell.x + WAYS[way][1], y = cell.y + WAYS[way][2] } end

local function blocked(cell)
  for i = 1, #snake - 1 do -- the tail moves out of the way
    if snake[i].x == cell.x and snake[i].y == cell.y then return true end
  end
  return cell.x < 0 or cell.x >= COLUMNS or cell.y < 0 or cell.y >= ROWS
end

local function eat(effects, tick)
  console.set_score(console.score() + fruit.worth)
  effects.sound(fruit.golden and "tempo 300; square: c5 e5 g5 c6:3" or "tempo 400; triangle: e5 b5:2")
  snake[#snake + 1], eaten = vacated, { x = fruit.x, y = fruit.y, worth = fruit.worth, tick = tick }
  console.set_stat("Length", #snake)
  if #snake == COLUMNS * ROWS then return console.finish() end
  repeat
    fruit = { x = math.random(0, COLUMNS - 1), y = math.random(0, ROWS - 1), golden = #snake % 5 == 2 }
  until not blocked(fruit) and (fruit.x ~= vacated.x or fruit.y ~= vacated.y)
  fruit.worth, pace = fruit.golden and 60 or 10, math.max(5, 9 - #snake // 10)
end

function update(input, effects)
  for _, event in ipairs(input.events()) do -- queued, so that two quick turns both count
    local way, last = event.kind == "press" and event.action, turns[#turns] or heading
    if WAYS[way] and way ~= OPPOSITE[last] then
      if way ~= last and #turns < 3 then table.insert(turns, way) end
      moved_at = moved_at or input.tick() - pace
      console.set_music(MUSIC)
    end
  end
  if not moved_at or input.tick() < moved_at + pace then return end
  heading = table.remove(turns, 1) or heading
  local head = beside(snake[1], heading)
  if blocked(head) then
    dead = true
    effects.tone(220, 450, { wave = "saw", slide = 40, volume = 0.5 })
    effects.rumble(1, 0.8, 250)
    return console.finish("failed")
  end
  table.insert(snake, 1, head)
  vacated, moved_at, fruit.worth = table.remove(snake), input.tick(), math.max(10, fruit.worth - 1)
  if head.x == fruit.x and head.y == fruit.y then eat(effects, input.tick()) end
end

-- The middle of a cell on the canvas, or a point some part of the way to the next.
local function at(cell, to, part)
  to, part = to or cell, part or 0
  return LEFT + (cell.x + (to.x - cell.x) * part + 0.5) * CELL, TOP + (cell.y + (to.y - cell.y) * part + 0.5) * CELL
end

function draw(canvas)
  canvas.clear("#0d0f1a")
  canvas.rect(LEFT - 8, TOP - 8, COLUMNS * CELL + 16, ROWS * CELL + 16, "#24504a", { radius = 16 })
  canvas.rect(LEFT, TOP, COLUMNS * CELL, ROWS * CELL, "#11211f", { radius = 8 })
  for i = 0, COLUMNS * ROWS - 1 do
    local x, y = at({ x = i % COLUMNS, y = i // COLUMNS })
    if (i + i // COLUMNS) % 2 == 1 then canvas.rect(x - 19, y - 19, 38, 38, "#152926", { radius = 6 }) end
  end
  local x, y = at(fruit)
  if fruit.golden then canvas.circle(x, y, 15 + fruit.worth / 4, "#ffd16680", { outline = 3 }) end
  canvas.circle(x, y + 1, 14, fruit.golden and "#ffe08a" or "#ff7a8a", { gradient = "#e8503a" })
  canvas.line(x + 1, y - 13, x + 7, y - 17, 6, "#5ee6a8")
  local part = moved_at and canvas.animate(moved_at, console.ticks_to_millis(pace)) or 1
  x, y = at(vacated, snake[#snake], part)
  for i = #snake, 1, -1 do -- from the tail up, with both ends gliding between cells
    local to_x, to_y = at(snake[i + 1] or vacated, snake[i], i == 1 and part or 1)
    canvas.line(x, y, to_x, to_y, 31 - 9 * i / #snake, console.mix("#5ee6a8", "#2a9dc0", i / #snake))
    x, y = to_x, to_y
  end
  canvas.circle(x, y, 18, dead and "#ff7a8a" or "#7cf5bd")
  for side = -8, 8, 16 do
    local dx, dy = table.unpack(WAYS[heading])
    canvas.circle(x + dx * 4 + dy * side, y + dy * 4 + dx * side, 6, "#ffffff")
    canvas.circle(x + dx * 6 + dy * side, y + dy * 6 + dx * side, dead and 1.5 or 3.5, "#0d0f1a")
  end
  if eaten then
    local age = canvas.animate(eaten.tick, 600)
    x, y = at(eaten)
    if age < 0.25 then canvas.circle(x, y, 14 - 56 * age, "#ff7a8a") end
    canvas.text("+" .. eaten.worth, x, y - 24 - 32 * age, 24, console.alpha("#fff", 2 - 2 * age), { center = true })
  end
  local best = math.max(canvas.view().best or 0, console.score())
  canvas.text(console.score(), LEFT, 56, 48, "#f2f4ff", { bold = true, middle = true })
  canvas.text("Best " .. best, 1200, 56, 24, "#a9afd0", { align = "right", middle = true })
  if not moved_at then canvas.text("Press a direction to start", 640, 56, 28, "#5ee6a8", { center = true }) end
end

function inspect() return { snake = snake, fruit = fruit, heading = heading } end

function bot()
  return function(controls)
    local choice, nearest = heading, math.huge
    for way in pairs(WAYS) do
      local cell = beside(snake[1], way)
      local distance = math.abs(cell.x - fruit.x) + math.abs(cell.y - fruit.y)
      if not blocked(cell) and distance < nearest then choice, nearest = way, distance end
    end
    if #turns == 0 and (choice ~= heading or not moved_at) then controls.tap(choice) end
  end
end
