---@meta
-- What Multicart offers a Lua cartridge, for editors that use the Lua language server. It is never run.

---A colour: "#rgb", "#rrggbb", "#rrggbbaa", a number like 0x4cc9f0, or what `console.rgb` gives.
---@alias Color string|integer
---The name of a TTF or OTF file, or a sheet.
---@alias Font string|FontSheet
---@alias Player 1|2|3|4
---@alias Weight "regular"|"medium"|"bold"

-- The functions that a game defines. It needs `update` or `draw`; the rest are optional.

---Runs once, after the file itself.
---@type fun(setup: Setup)
init = nil

---Plays one tick, 1/60 s.
---@type fun(input: Input, effects: Effects)
update = nil

---Draws the game. It must not change it.
---@type fun(canvas: Canvas)
draw = nil

---Returns the values that the rules depend on. Without it, every variable that has changed since `init` counts.
---@type fun(): ...
digest = nil

---Describes the game for play scripts.
---@type fun(): table
inspect = nil

---Returns a function that is called before each tick to play a seat, or nil if there is no such level.
---@type fun(seat: Seat): fun(controls: Controls)?
bot = nil

---The game's status, and small helpers.
---@class console
---@field WIDTH integer 1280, or the width of the manifest's `resolution`.
---@field HEIGHT integer 720, or the height of the manifest's `resolution`.
---@field TICKS_PER_SECOND integer 60
---@field Rng Rng
---@field Repeat Repeat
---@field TileMap TileMap
console = {}

---Sets a score. In a mode ranked by time, it is the time in milliseconds.
---@param score integer
---@param player? Player
function console.set_score(score, player) end

---@param player? Player
---@return integer
function console.score(player) end

---Ends the game after this tick. The default is "completed"; a number names the winner.
---@param outcome? "completed"|"failed"|"draw"|Player
function console.finish(outcome) end

---Gives each player's place in the results, from 1. Players may share a place.
---@param places integer[]
function console.set_places(places) end

---Says whose move it is, so that one pad can be passed around. Nil is everyone's.
---@param player? Player
function console.set_turn(player) end

---While this is on, keys type in place of their actions, and a pad gets the console's own keyboard.
---@param on boolean
function console.set_typing(on) end

---Keeps plain data, up to 1 MiB, for `setup.progress` in this player's later games. It replaces all that was kept.
---@param value any
function console.set_progress(value) end

---Loops a sound file or the notes of a tune. Nil stops it.
---@param music? string
function console.set_music(music) end

---Plays this much of the start of the music only once. Other music starts without it.
---@param millis? number
function console.set_music_intro(millis) end

---A tune keeps its pitch, and a recording does not.
---@param factor number From 0.25 to 4.
function console.set_music_speed(factor) end

---@class LoopStyle
---@field volume? number From 0 to 1.
---@field pitch? number A factor: 2 is an octave up.
---@field pan? number From -1 (left) to 1 (right).

---Repeats a sound under a name, or with no sound ends it. Call it again to change its style as it plays.
---@param name string|integer
---@param sound? string
---@param style? LoopStyle
function console.set_loop(name, sound, style) end

---Adds a figure to the results screen, or changes the one with this label.
---@param label string
---@param value integer
---@param unit? "count"|"millis"|"hundredths"
function console.set_stat(label, value, unit) end

---The colour with its opacity multiplied by `alpha`, from 0 to 1.
---@param color Color
---@param alpha number
---@return Color
function console.alpha(color, alpha) end

---The colour `amount` of the way to `other`, from 0 to 1.
---@param color Color
---@param other Color
---@param amount number
---@return Color
function console.mix(color, other, amount) end

---A colour as a number, from levels of 0 to 255.
---@param red number
---@param green number
---@param blue number
---@param alpha? number From 0 to 1.
---@return Color
function console.rgb(red, green, blue, alpha) end

---Bends progress from 0 to 1 so that it starts fast and settles.
---@param progress number
---@return number
function console.ease_out(progress) end

---Writes milliseconds as "1:02.35".
---@param millis integer
---@return string
function console.format_time(millis) end

---@param millis integer
---@return integer
function console.millis_to_ticks(millis) end

---@param ticks integer
---@return integer
function console.ticks_to_millis(ticks) end

---What a game starts from.
---@class Setup
---@field mode string The id of the chosen mode.
---@field seed integer `math.random` already starts from it.
---@field players integer From 1 to 4.
---@field progress? any What this player's earlier games gave to `console.set_progress`.
---@field options table<string, integer|string|boolean> By id; player 1's where they differ.
---@field position? table The start position that a play script asked for.
---@field files Files
local Setup = {}

---@param player Player
---@return table<string, integer|string|boolean>
function Setup.options_of(player) end

---A new generator, started from the seed.
---@return Rng
function Setup.rng() end

---The cartridge's own files. A name may leave out a leading "assets/".
---@class Files
local Files = {}

---@param name string
---@return string? bytes
function Files.get(name) end

---A text file, without any byte-order mark. A missing one is an error.
---@param name string
---@return string
function Files.text(name) end

---@return string[]
function Files.names() end

---@class Event
---@field kind "press"|"release"|"point"|"text"|"backspace"|"enter"
---@field action? string
---@field text? string One character.
---@field x? integer
---@field y? integer

---One tick of one player's input. The mouse button is the action "pointer".
---@class Input
local Input = {}

---How many ticks were played before this one.
---@return integer
function Input.tick() end

---The same tick, as this player gave it.
---@param player Player
---@return Input
function Input.player(player) end

---Whether the action is down. The quickest tap counts for one tick.
---@param action string
---@return boolean
function Input.held(action) end

---Whether the action went down in this tick.
---@param action string
---@return boolean
function Input.pressed(action) end

---Whether the action came up in this tick.
---@param action string
---@return boolean
function Input.released(action) end

---This tick's events, in the order they happened.
---@return Event[]
function Input.events() end

---Where a stick stands, from -1 to 1 with y down, in steps of 1/64.
---@param id string An axis of the manifest.
---@return number x
---@return number y
function Input.axis(id) end

---What was typed in this tick, while `console.set_typing` is on.
---@return string
function Input.text() end

---Where the pointer is, or nil if it has never moved.
---@return integer? x
---@return integer? y
function Input.pointer() end

---@class SoundStyle
---@field volume? number From 0 to 1.
---@field pitch? number A factor: 2 is an octave up.
---@field pan? number From -1 (left) to 1 (right).
---@field channel? string|integer It replaces what was on this channel.

---@class Envelope
---@field attack? integer Milliseconds to rise to the volume.
---@field decay? integer Milliseconds to go from there to `sustain`.
---@field sustain? number A factor of the volume, until the tone's length is up. The default is 1.
---@field release? integer Milliseconds to fall silent after that.

---@class ToneStyle
---@field volume? number From 0 to 1.
---@field wave? "sine"|"triangle"|"square"|"saw"|"noise"
---@field slide? number The frequency to glide to, evenly in pitch.
---@field sweep? number The frequency to glide to, evenly in hertz.
---@field envelope? Envelope Its loudness, in place of the fade.
---@field duty? number Makes it a square wave that is high for this share of a cycle.
---@field pan? number From -1 (left) to 1 (right).
---@field channel? string|integer It replaces what was on this channel.

---Things that happen once.
---@class Effects
local Effects = {}

---Plays a .wav, .ogg, .flac, .mp3 or .tune file, or notes such as "tempo 240; square: c5 e5 g5".
---@param sound string
---@param style? SoundStyle
function Effects.sound(sound, style) end

---@param hertz number
---@param millis integer
---@param style? ToneStyle
function Effects.tone(hertz, millis, style) end

---Stops the sound or tone on a channel.
---@param channel string|integer
function Effects.stop(channel) end

---@param player Player
---@param strength number From 0 to 1.
---@param millis integer
function Effects.rumble(player, strength, millis) end

---@class RectStyle
---@field radius? number Rounds the corners.
---@field outline? number Draws only a border of this width.
---@field gradient? Color The colour at the bottom.
---@field gradient_right? Color The colour at the right.
---@field additive? boolean Adds its light to what is under it.

---@class PolygonStyle
---@field outline? number Draws only its sides, as lines of this width.
---@field additive? boolean Adds its light to what is under it.

---@class SpriteStyle
---@field part? number[] { x, y, width, height } in the image's pixels.
---@field turn? number Degrees clockwise.
---@field flip_x? boolean
---@field flip_y? boolean
---@field tint? Color
---@field crisp? boolean No smoothing, for pixel art.
---@field additive? boolean Adds its light to what is under it.

---@class PixelsStyle: SpriteStyle
---@field palette? table<integer, Color> The colours of the pixels 0 to 255. One that it lacks is clear.

---An image with a letter in each cell. A text's size is how high a cell is drawn, and how far apart its lines are.
---@class FontSheet
---@field image string
---@field width integer Of a cell, in the image's pixels.
---@field height integer
---@field letters string What the cells show, row by row.
---@field proportional? boolean A letter is as wide as its ink and one pixel more.

---@class TextStyle
---@field weight? Weight
---@field medium? boolean
---@field bold? boolean
---@field align? "left"|"center"|"right"
---@field middle? boolean Puts the middle of the text at y.
---@field center? boolean Centres it on x and y both.
---@field wrap? number The width at which lines break.
---@field font? Font
---@field fit? number Shrinks it to this width if need be.
---@field additive? boolean Adds its light to what is under it.

---Applied in this order.
---@class GroupStyle
---@field scale? number[] { factor, x, y }
---@field turn? number[] { degrees clockwise, x, y }
---@field offset? number[] { x, y }
---@field clip? number[] { x, y, width, height }
---@field alpha? number
---@field additive? boolean Adds its light to what is under it.

---A surface of `console.WIDTH` by `console.HEIGHT`, with x to the right and y down.
---@class Canvas
local Canvas = {}

---@param color Color
---@param style? RectStyle
function Canvas.clear(color, style) end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color Color
---@param style? RectStyle
function Canvas.rect(x, y, width, height, color, style) end

---@param x number
---@param y number
---@param radius number
---@param color Color
---@param style? RectStyle
function Canvas.circle(x, y, radius, color, style) end

---A line with round ends.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param width number
---@param color Color
function Canvas.line(x1, y1, x2, y2, width, color) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param x3 number
---@param y3 number
---@param color Color
function Canvas.triangle(x1, y1, x2, y2, x3, y3, color) end

---A filled polygon. It may be concave, but its sides must not cross.
---@param corners number[] { x1, y1, x2, y2, ... }
---@param color Color
---@param style? PolygonStyle
function Canvas.polygon(corners, color, style) end

---An image that the game has made, row by row, scaled to fill a rectangle with no smoothing.
---@param pixels (Color|false)[]|string Colours, or four bytes of RGBA each. With a palette, its keys or a byte each.
---@param columns integer
---@param x number
---@param y number
---@param width number
---@param height number
---@param style? PixelsStyle
function Canvas.pixels(pixels, columns, x, y, width, height, style) end

---Every visible layer of tiles and images, with the map's top left corner at x and y.
---@param map TileMap
---@param x number
---@param y number
---@param style? GroupStyle
function Canvas.map(map, x, y, style) end

---One layer or group of layers, even if it is hidden.
---@param map TileMap
---@param layer string
---@param x number
---@param y number
---@param style? GroupStyle
function Canvas.map_layer(map, layer, x, y, style) end

---One tile of a map's tilesets, from its top left corner.
---@param map TileMap
---@param id integer
---@param x number
---@param y number
---@param style? SpriteStyle
function Canvas.tile(map, id, x, y, style) end

---A PNG or JPEG file of the cartridge, scaled to fill a rectangle.
---@param file string
---@param x number
---@param y number
---@param width number
---@param height number
---@param style? SpriteStyle
function Canvas.sprite(file, x, y, width, height, style) end

---Text from its top left corner. A line is 1.25 times `size` high.
---@param text string|number
---@param x number
---@param y number
---@param size number
---@param color Color
---@param style? TextStyle
function Canvas.text(text, x, y, size, color, style) end

---@param text string|number
---@param size number
---@param weight? Weight
---@param wrap? number
---@return number width
---@return number height
function Canvas.measure(text, size, weight, wrap) end

---@param font Font
---@param text string|number
---@param size number
---@param wrap? number
---@return number width
---@return number height
function Canvas.measure_in(font, text, size, wrap) end

---Moves, scales, turns, clips or fades all that `draw` draws.
---@param draw fun(canvas: Canvas)
---@param style? GroupStyle
function Canvas.group(draw, style) end

---How far an animation has come, from 0 to 1. While that is below 1 the console keeps drawing.
---@param tick integer The `input.tick()` in which it began. A negative one is long ago.
---@param millis integer How long it lasts.
---@return number
function Canvas.animate(tick, millis) end

---Says that the picture will change with the clock alone.
function Canvas.keep_moving() end

---@return View
function Canvas.view() end

---Layers of tiles, with objects and properties. Columns and rows count from 0.
---@class TileMap
---@field columns integer
---@field rows integer
---@field tile_width integer
---@field tile_height integer
local TileMap = {}

---Reads a map from Tiled. Each call gives it with no changes.
---@param file string A .tmx file.
---@return TileMap
function TileMap.load(file) end

---A map with one empty layer, "tiles". Its tiles are those of a PNG image, row by row from 1.
---@param image string
---@param tile_width integer
---@param tile_height integer
---@param columns integer
---@param rows integer
---@return TileMap
function TileMap.blank(image, tile_width, tile_height, columns, rows) end

---What a cell shows, or nil if it is empty or outside the map.
---@param layer string
---@param column number
---@param row number
---@return integer? id
---@return boolean? flip_x
---@return boolean? flip_y
---@return boolean? flip_diagonal
function TileMap:tile(layer, column, row) end

---Changes a cell, or empties it.
---@param layer string
---@param column number
---@param row number
---@param id? integer
---@param flip_x? boolean
---@param flip_y? boolean
---@param flip_diagonal? boolean
function TileMap:set_tile(layer, column, row, id, flip_x, flip_y, flip_diagonal) end

---The class that its tileset gives a tile, if any.
---@param id? integer
---@return string?
function TileMap:class_of(id) end

---A new table of a tile's custom properties.
---@param id? integer
---@return table<string, any>
function TileMap:properties_of(id) end

---A new table of the map's own custom properties.
---@return table<string, any>
function TileMap:properties() end

---A new list of the layers, from back to front.
---@return MapLayer[]
function TileMap:layers() end

---A new list of the objects of one layer, or of all.
---@param layer? string
---@return MapObject[]
function TileMap:objects(layer) end

---@class MapLayer
---@field name string
---@field class string
---@field visible boolean
---@field properties table<string, any>

---Places are in pixels from the map's top left corner.
---@class MapObject
---@field id integer
---@field name string
---@field class string Its own, or else its tile's, or "".
---@field layer string
---@field shape "rect"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"
---@field x number Its left edge, for a tile too.
---@field y number Its top edge.
---@field width number
---@field height number
---@field turn number Degrees clockwise.
---@field visible boolean
---@field points number[] { x1, y1, x2, y2, ... } of a line or a polygon.
---@field text string
---@field tile? integer
---@field flip_x boolean
---@field flip_y boolean
---@field properties table<string, any> With those of its template and its tile.

---Who is looking and how they like it.
---@class View
---@field clock number Ticks so far, with a fraction. It runs on after the game has ended.
---@field best? integer The best score in this game's table.
---@field paused boolean
---@field color_blind boolean Add a pattern wherever colour alone tells things apart.
---@field reduced_motion boolean Leave out shake, flash and particles.
local View = {}

---@param player? Player
---@return string
function View.name(player) end

---The key or button for an action. There is none for a bot or in a replay.
---@param player Player
---@param action string
---@return string?
function View.label(player, action) end

---@class Seat
---@field player Player
---@field level string One of the manifest's `bots`.
---@field seed integer The bot's own `math.random` already starts from it.

---A bot's keyboard.
---@class Controls
local Controls = {}

---@param action string
function Controls.press(action) end

---@param action string
function Controls.release(action) end

---@param action string
function Controls.tap(action) end

---@param x number
---@param y number
function Controls.point(x, y) end

---Moves a stick, where it stays.
---@param id string
---@param x number
---@param y number
function Controls.axis(id, x, y) end

---@param text string In it, "\b" is Backspace and "\n" is Enter.
function Controls.type_text(text) end

---A generator apart from `math.random`, for example to deal two players the same pieces.
---@class Rng
local Rng = {}

---@param seed integer
---@return Rng
function Rng.new(seed) end

---64 random bits.
---@return integer
function Rng:bits() end

---A whole number from `low` to `high`.
---@param low integer
---@param high integer
---@return integer
function Rng:range(low, high) end

---A whole number from 0 to `count` - 1.
---@param count integer
---@return integer
function Rng:below(count) end

---@param times integer
---@param out_of integer
---@return boolean
function Rng:chance(times, out_of) end

---@generic T
---@param items T[]
---@return T?
function Rng:pick(items) end

---@param items any[]
function Rng:shuffle(items) end

---Repeats the newest of the held directions. Take the first step yourself, on the press.
---@class Repeat
local Repeat = {}

---@param delay_millis integer
---@param interval_millis integer
---@return Repeat
function Repeat.new(delay_millis, interval_millis) end

---@param direction any
function Repeat:press(direction) end

---@param direction any
function Repeat:release(direction) end

---The newest direction that is still held.
---@return any
function Repeat:direction() end

---Call it once a tick. If steps are due it gives the direction and 1, or `math.maxinteger` for an interval of 0.
---@return any direction
---@return integer? steps
function Repeat:tick() end
