/*
** Access to the parts of Lua's objects that its public interface hides. This
** is the end of `lua.c`. `src/raw/inside.rs` declares these functions.
**
** None of them runs a script, and none checks a type.
*/

_Static_assert(offsetof(LX, l) == LUA_EXTRASPACE, "src/raw/live.rs finds the start of a thread's block by this");

static TValue value_of(GCObject *object) {
  TValue value = {{NULL}, LUA_VNIL};
  if (object != NULL) setgcovalue(NULL, &value, object);
  return value;
}

TValue mc_at(lua_State *L, int index) { return *index2value(L, index); }

/* Copies the `count` values on top of the stack. */
void mc_topmost(lua_State *L, int count, TValue *to) {
  for (StkId from = L->top.p - count; from < L->top.p; from++, to++) setobj(L, to, s2v(from));
}

void mc_push(lua_State *L, TValue value) {
  setobj2s(L, L->top.p, &value);
  api_incr_top(L);
}

const char *mc_bytes(TString *text, size_t *length) {
  *length = tsslen(text);
  return getstr(text);
}

int mc_getinfo(lua_State *L) { return db_getinfo(L); }

/* Lets `bytes` more be allocated before the collector's next step. A negative number takes that back. */
void mc_put_off_collector(lua_State *L, int bytes) { luaE_setdebt(G(L), G(L)->GCdebt - bytes); }

/* Tables. Slots count through the array part and then the hash part. */

unsigned mc_slots(Table *t) { return luaH_realasize(t) + sizenode(t); }

int mc_entry(Table *t, unsigned slot, TValue *key, TValue *value) {
  unsigned array = luaH_realasize(t);
  if (slot < array) {
    setivalue(key, slot + 1);
    *value = t->array[slot];
  } else if (slot - array < cast_uint(sizenode(t))) {
    Node *node = gnode(t, slot - array);
    key->value_ = keyval(node), key->tt_ = keytt(node);
    value->value_ = gval(node)->value_, value->tt_ = gval(node)->tt_;
  } else {
    return 0;
  }
  return !isempty(value);
}

/* How many slots are full from the first on, in the array part. */
unsigned mc_listed(Table *t) {
  unsigned count = 0, array = luaH_realasize(t);
  while (count < array && !isempty(&t->array[count])) count++;
  return count;
}

/* The value in a slot of the array part, and otherwise nil. */
TValue mc_in_list(Table *t, unsigned slot) {
  return slot < luaH_realasize(t) && !isempty(&t->array[slot]) ? t->array[slot] : value_of(NULL);
}

/* Copies a table that is a list of just `count` values, if they lie in the array part. Says whether it did. */
int mc_whole_list(Table *t, unsigned count, TValue *to) {
  if (!isdummy(t) || luaH_realasize(t) != count) return 0;
  for (unsigned slot = 0; slot < count; slot++) {
    if (isempty(&t->array[slot])) return 0;
    to[slot] = t->array[slot];
  }
  return 1;
}

/* Copies each key and its value from a slot on. `to` has room for two values a slot. Gives the number of entries. */
unsigned mc_entries(Table *t, unsigned from, TValue *to) {
  unsigned slots = mc_slots(t), array = luaH_realasize(t), slot = from;
  TValue *first = to;
  for (; slot < array; slot++)
    if (mc_entry(t, slot, &to[0], &to[1])) to += 2;
  for (; slot < slots; slot++) {
    Node *node = gnode(t, slot - array);
    if (isempty(gval(node))) continue;
    to[0].value_ = keyval(node), to[0].tt_ = keytt(node);
    to[1].value_ = gval(node)->value_, to[1].tt_ = gval(node)->tt_;
    to += 2;
  }
  return cast_uint(to - first) / 2;
}

TValue mc_metatable(Table *t) { return value_of((GCObject *)t->metatable); }
int mc_is_unwritten(Table *t) { return t->marked & UNWRITTEN; }
void mc_set_unwritten(Table *t) { t->marked |= UNWRITTEN; }
void mc_set_written(lua_State *L, Table *t) { written(L, t); }

/* Says whether the table has gained a key since this was last asked. */
int mc_take_grown(Table *t) {
  int grown = !(t->flags & NO_NEW_KEY);
  t->flags |= NO_NEW_KEY;
  return grown;
}

/* Lua functions, and the cells (upvalues) in which they share variables. */

TValue mc_code(LClosure *f) { return value_of((GCObject *)f->p); }
TValue mc_source(LClosure *f) { return value_of((GCObject *)f->p->source); }
unsigned mc_cells(LClosure *f) { return f->nupvalues; }
TValue mc_cell(LClosure *f, unsigned n) { return value_of((GCObject *)f->upvals[n]); }
TValue mc_cell_name(LClosure *f, unsigned n) { return value_of((GCObject *)f->p->upvalues[n].name); }
TValue mc_cell_value(UpVal *cell) { return *cell->v.p; }

TValue mc_new_closure(lua_State *L, LClosure *like, const TValue *cells) {
  LClosure *f = luaF_newLclosure(L, like->nupvalues);
  f->p = like->p;
  for (int n = 0; n < f->nupvalues; n++) f->upvals[n] = gco2upv(gcvalue(&cells[n]));
  return value_of(obj2gco(f));
}

TValue mc_new_cell(lua_State *L) {
  UpVal *cell = (UpVal *)luaC_newobj(L, LUA_VUPVAL, sizeof(UpVal));
  cell->v.p = &cell->u.value;
  setnilvalue(cell->v.p);
  return value_of(obj2gco(cell));
}

/* Also closes the cell, if it is open on some coroutine's stack. */
void mc_set_cell(lua_State *L, UpVal *cell, TValue value) {
  if (upisopen(cell)) {
    luaF_unlinkupval(cell);
    cell->v.p = &cell->u.value;
    if (!iswhite(cell)) nw2black(cell);
  }
  setobj(L, cell->v.p, &value);
  luaC_barrier(L, cell, &value);
}

/* Iterators of `string.gmatch`. The next search starts at `place`, where the last match ended if there was one. */

int mc_is_matcher(CClosure *f) { return f->f == gmatch_aux; }
static GMatchState *matching(CClosure *f) { return (GMatchState *)getudatamem(uvalue(&f->upvalue[2])); }

size_t mc_matcher(CClosure *f, TValue *text, TValue *pattern, int *matched) {
  *text = f->upvalue[0], *pattern = f->upvalue[1], *matched = matching(f)->lastmatch != NULL;
  return matching(f)->src - matching(f)->ms.src_init;
}

int mc_gmatch(lua_State *L) { return gmatch(L); }

void mc_set_matcher(CClosure *f, size_t place, int matched) {
  matching(f)->src = matching(f)->ms.src_init + place;
  matching(f)->lastmatch = matched ? matching(f)->src : NULL;
}

/* Coroutines. Each place is a slot of the stack, counted from 0. `Call` is described in `src/heap/coroutine.rs`. */

typedef struct {
  int function, top, results, flags, pc, varargs, pending, handler, locals, certain;
} Call;

#define slot_of(co, pointer) cast_int((pointer) - (co)->stack.p)
#define SLOT cast_int(sizeof(StackValue))

int mc_height(lua_State *co) { return slot_of(co, co->top.p); }
TValue mc_stacked(lua_State *co, int slot) { return *s2v(co->stack.p + slot); }
int mc_handler(lua_State *co) { return cast_int(co->errfunc) / SLOT; }

/* Reads the call after `ci`, or with NULL the outermost. Gives NULL when there is none. */
CallInfo *mc_next_call(lua_State *co, CallInfo *ci, Call *call) {
  if (ci == NULL) ci = &co->base_ci;
  if (ci == co->ci) return NULL;
  ci = ci->next;
  *call = (Call){slot_of(co, ci->func.p), slot_of(co, ci->top.p), ci->nresults, ci->callstatus};
  if (isLua(ci)) {
    Proto *p = ci_func(ci)->p;
    call->pc = cast_int(ci->u.l.savedpc - p->code);
    OpCode op = call->pc > 0 ? GET_OPCODE(ci->u.l.savedpc[-1]) : OP_VARARGPREP;
    int calling = ci != co->ci && (op == OP_CALL || op == OP_TAILCALL || op == OP_TFORCALL);
    if (p->is_vararg && op != OP_VARARGPREP) call->varargs = ci->u.l.nextraargs;
    if (op == OP_RETURN && GETARG_k(ci->u.l.savedpc[-1])) call->pending = ci->u2.nres;
    while (luaF_getlocalname(p, call->locals + 1, call->pc - 1) != NULL) call->locals++;
    call->certain = calling ? GETARG_A(ci->u.l.savedpc[-1]) : call->locals;
  } else if (ci->callstatus & CIST_YPCALL) {
    call->pending = ci->u2.funcidx / SLOT;
    call->handler = cast_int(ci->u.c.old_errfunc) / SLOT;
    call->certain = 1;
  }
  return ci;
}

/* Gives the open cell after `cell`, or with NULL the highest, or else nil. */
TValue mc_next_open(lua_State *co, UpVal *cell, int *slot) {
  cell = cell == NULL ? co->openupval : cell->u.open.next;
  if (cell != NULL) *slot = slot_of(co, uplevel(cell));
  return value_of((GCObject *)cell);
}

/* Gives the to-be-closed variable under that in `slot`, or with 0 the highest, or else 0. */
int mc_next_to_close(lua_State *co, int slot) {
  StkId highest = co->tbclist.p;
  if (slot > 0) co->tbclist.p = co->stack.p + slot, poptbclist(co);
  slot = slot_of(co, co->tbclist.p);
  co->tbclist.p = highest;
  return slot;
}

/* Empties a coroutine without running any `__close`, and makes room for `size` slots. */
void mc_reset(lua_State *co, int size, int status, int handler) {
  luaF_closeupval(co, co->stack.p);
  co->ci = &co->base_ci;
  co->tbclist.p = co->stack.p;
  co->top.p = co->stack.p + 1;
  if (stacksize(co) < size + LUA_MINSTACK) luaD_reallocstack(co, size + LUA_MINSTACK, 1);
  co->ci->top.p = co->stack.p + size + LUA_MINSTACK;
  co->status = cast_byte(status), co->errfunc = handler * SLOT, co->allowhook = 1;
}

/* The one C function that goes on after a yield is the runner's protected call, whose continuation is `k`. */
void mc_add_call(lua_State *L, const Call *call, lua_KFunction k) {
  CallInfo *ci = prepCallInfo(L, L->stack.p + call->function, call->results, call->flags, L->stack.p + call->top);
  if (isLua(ci)) {
    ci->u.l.savedpc = ci_func(ci)->p->code + call->pc;
    ci->u.l.nextraargs = call->varargs, ci->u.l.trap = 1, ci->u2.nres = call->pending;
  } else {
    ci->u.c.k = ci->callstatus & CIST_YPCALL ? k : NULL;
    ci->u.c.ctx = 0, ci->u.c.old_errfunc = call->handler * SLOT, ci->u2.funcidx = call->pending * SLOT;
  }
}

/* Moves a closed cell's value to `slot`, and opens the cell there. Cells must be opened from the lowest up. */
void mc_open(lua_State *co, int slot, UpVal *cell) {
  setobj2s(co, co->stack.p + slot, cell->v.p);
  cell->v.p = s2v(co->stack.p + slot);
  if (isblack(cell)) set2gray(cell);
  cell->u.open.next = co->openupval, cell->u.open.previous = &co->openupval;
  if (co->openupval != NULL) co->openupval->u.open.previous = &cell->u.open.next;
  co->openupval = cell;
  if (!isintwups(co)) co->twups = G(co)->twups, G(co)->twups = co;
}

/* As `luaF_newtbcupval`, but without looking for `__close`. Variables must be added from the lowest up. */
void mc_add_to_close(lua_State *L, int slot) {
  StkId level = L->stack.p + slot;
  while (cast_uint(level - L->tbclist.p) > MAXDELTA) {
    L->tbclist.p += MAXDELTA;
    L->tbclist.p->tbclist.delta = 0;
  }
  level->tbclist.delta = cast(unsigned short, level - L->tbclist.p);
  L->tbclist.p = level;
}
