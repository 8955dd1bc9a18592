-- Lua as people write it, with something of everything that a snapshot could lose.
local Thing = {}
Thing.__index = Thing
Thing.__lt = function(a, b) return a.weight < b.weight end

local things, by_name, slots, log, timers = {}, {}, { 1, 2, 3, 4, 5, 6, 7, 8 }, {}, {}
local marks = setmetatable({}, { __mode = "k" })
local notes = {}
local dice, finished, walker

function string.shout(text) return text:upper() .. "!" end
function math.clamp(n, low, high) return math.max(low, math.min(high, n)) end

function Thing.new()
  local self = setmetatable({ weight = math.random(3), angle = math.random() }, Thing)
  local hits = 0
  self.self = self
  self.hit = function() hits = hits + 1 end
  self.hits = function() return hits end
  return self
end

function init(setup) dice = setup.rng() end

local function note(value) log[#log % 20 + 1] = tostring(value) end

function update(input)
  if input.pressed("a") or #things == 0 then
    local thing = Thing.new()
    table.insert(things, dice:range(1, #things + 1), thing)
    by_name["thing " .. math.random(50)] = thing
    marks[thing], notes[thing], notes[{}] = input.tick(), { text = ("hi"):shout() }, true
    timers[#timers + 1] = function() note(thing.hits()) end
  elseif input.pressed("b") then
    table.sort(things)
    note(table.remove(things, 1))
  elseif input.pressed("left") then
    slots[math.random(12)] = nil
    table.insert(slots, #slots)
  end
  for name, thing in pairs(by_name) do
    thing.hit()
    thing.angle = math.clamp(math.sin(thing.angle * 3), -0.9, 0.9)
    if math.random(4) == 1 then by_name[name] = nil end
    note(marks[thing] .. notes[thing].text)
  end
  if #timers > 2 then table.remove(timers, 1)() end
  for n in coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i) end end) do
    if n == 2 then break end
  end
  note(finished and coroutine.status(finished))
  finished = coroutine.create(note)
  coroutine.resume(finished, next(by_name))
  walker = walker or pairs({ a = 1, b = 2, c = 3 })
  if not walker() then walker = nil end
  console.set_score(#things)
end

function draw(canvas)
  canvas.text(math.random(1000) .. tostring({}) .. #log, 0, 0, 20, "#fff")
end

function inspect() return { log = log, slots = #slots, angle = things[1] and things[1].angle } end
