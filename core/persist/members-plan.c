/* A binary save has few shapes and many records of each. So a table is matched with a shape once,
 * which gives a plan: a step for each field, and then one for each member that has no field.
 * Running it compares no keys and makes no entries, and since the body has been verified it checks
 * no bounds.
 *
 * Whatever is unusual goes to members-read.c, which defines the result. Only the store's own tables
 * get plans, because any other may change between calls. */

#include "base/chunk.h"
#include "formats/binary/value.h"
#include "persist/binary-input.h"
#include "persist/keys.h"
#include "persist/load.h"
#include "persist/members.h"

typedef enum {
  OP_END,
  OP_SKIP,
  OP_ANY,
  OP_INT32,
  OP_INTEGER, /* Of any other type. */
  OP_FLOAT,
  OP_WHOLE_FLOAT,
  OP_DOUBLE,
  OP_BOOLEAN,
  OP_NUMBERS,
  OP_CHARS,
  OP_STRUCT,
  OP_ITEMS,
  OP_ID,
  OP_LINK,

  /* These have no field. */
  OP_RESET,
  OP_SET_32,
  OP_SET_CHARS,
} Op;

typedef struct _Table Table;

typedef struct {
  guint16 op;     /* An Op. */
  guint16 n_more; /* How many such numbers follow this one, both in the record and in the struct. */
  guint32 offset; /* Of the member, or for OP_RESET of the struct that has it. */
  const SvlMember *member;
  union {
    const SvlWireField *field;
    Table *table;
    SvlSpace *space;
    guint32 bits;
  };
} Step;

struct _Table {
  const SvlMember *members;
  gboolean has_prefab;
  Step *plans[]; /* By shape, or NULL until one is needed. */
};

struct _SvlPlans {
  SvlLoad *load;
  SvlBinaryTree *tree;
  GHashTable *tables; /* By their members. */
  Table *last_used;
  GPtrArray *blocks;
};

/* The plan of a shape that only looking up keys reads rightly. */
static const Step no_plan;

void
svl_plans_free (SvlPlans *plans)
{
  g_hash_table_unref (plans->tables);
  g_ptr_array_unref (plans->blocks);
  g_free (plans);
}

static Table *
get_table (SvlPlans *plans, const SvlMember *members)
{
  Table *table = g_hash_table_lookup (plans->tables, members);

  if (!table) {
    table = g_malloc0 (sizeof *table + plans->tree->dictionary.n_shapes * sizeof (Step *));
    table->members = members;
    SVL_FOREACH_MEMBER (member, members)
      table->has_prefab |= member->kind == SVL_MEMBER_KIND_PREFAB;
    g_hash_table_insert (plans->tables, (gpointer) members, table);
  }
  return table;
}

static Op
choose_number_op (const SvlMember *member, SvlWireType type)
{
  if (member->size > svl_type_get_size (member->type))
    return type == SVL_WIRE_NUMBERS && member->size <= SVL_LONG_TEXT ? OP_NUMBERS : OP_ANY;
  if (type == SVL_WIRE_DECIMAL && member->type >= SVL_TYPE_FLOAT)
    return member->type == SVL_TYPE_FLOAT ? OP_FLOAT : OP_DOUBLE;
  if (type == SVL_WIRE_INTEGER && member->type == SVL_TYPE_FLOAT)
    return OP_WHOLE_FLOAT;
  if (type == SVL_WIRE_INTEGER)
    return member->type == SVL_TYPE_INT32 ? OP_INT32 : OP_INTEGER;
  return OP_ANY;
}

static Step
make_step (SvlPlans *plans, const SvlMember *member, const SvlWireField *field)
{
  Step step = { OP_ANY, 0, (guint32) member->offset, member, .field = field };
  SvlMemberKind kind = member->kind;

  if (kind == SVL_MEMBER_KIND_NUMBER) {
    step.op = choose_number_op (member, field->type);
  } else if (kind == SVL_MEMBER_KIND_BOOLEAN && field->type == SVL_WIRE_BOOLEAN) {
    step.op = OP_BOOLEAN;
  } else if (kind == SVL_MEMBER_KIND_CHARS && field->type == SVL_WIRE_STRING) {
    step.op = OP_CHARS;
  } else if (member->members && field->type == SVL_WIRE_RECORD) {
    step.op = kind == SVL_MEMBER_KIND_STRUCT ? OP_STRUCT : OP_ITEMS;
    step.table = get_table (plans, member->members);
  } else if ((kind == SVL_MEMBER_KIND_ID || kind == SVL_MEMBER_KIND_LINK) &&
             field->type == SVL_WIRE_INTEGER && member->size <= sizeof (guint64) &&
             (kind == SVL_MEMBER_KIND_ID || member->size == sizeof (gpointer))) {
    step.op = kind == SVL_MEMBER_KIND_ID ? OP_ID : OP_LINK;
    step.space = svl_registry_get_space (plans->load->store->registry, member->text);
  }
  return step;
}

/* @member belongs to a struct that lies at @base. */
static void
add_default (GArray *steps, const SvlMember *member, gsize base)
{
  Step step = { OP_RESET, 0, (guint32) base, member };

  if (member->kind == SVL_MEMBER_KIND_STRUCT) {
    SVL_FOREACH_MEMBER (inner, member->members)
      add_default (steps, inner, base + member->offset);
    return;
  }

  if (member->kind == SVL_MEMBER_KIND_CHARS && !(member->text && *member->text)) {
    step = (Step){ OP_SET_CHARS, 0, (guint32) (base + member->offset) };
  } else if (member->kind == SVL_MEMBER_KIND_NUMBER && member->size == sizeof step.bits &&
             member->size == svl_type_get_size (member->type)) {
    step = (Step){ OP_SET_32, 0, (guint32) (base + member->offset) };
    svl_scalar_to_type (&(SvlScalar){ SVL_SCALAR_DOUBLE, .real = member->number }, member->type,
                        &step.bits);
  }
  g_array_append_val (steps, step);
}

/* Sets @found to the field of @member, or to NULL. Returns FALSE if it is not one plain field. */
static gboolean
find_field (const SvlShape *shape, const SvlMember *member, const SvlWireField **found)
{
  *found = NULL;
  do {
    if (!svl_key_is_name (svl_text (member->key)) || member->offset > G_MAXINT32)
      return FALSE;

    for (const SvlWireField *field = shape->first; field < shape->children_end; field++) {
      if (!svl_text_is (field->name, member->key))
        continue;
      if (*found || field->is_run)
        return FALSE;
      *found = field;
    }
  } while (!*found && (++member)->kind == SVL_MEMBER_KIND_FORMERLY);
  return TRUE;
}

/* Makes one step of those for a vector or the like. */
static void
join_neighbours (GArray *steps)
{
  Step *all = (Step *) (gpointer) steps->data;
  guint n_kept = 0;

  for (guint i = 0; i < steps->len; i++) {
    Step *last = n_kept > 0 ? &all[n_kept - 1] : NULL;

    if (last && (last->op == OP_FLOAT || last->op == OP_INT32) && all[i].op == last->op &&
        all[i].offset == last->offset + (last->n_more + 1U) * sizeof (gint32) &&
        last->n_more < G_MAXUINT16)
      last->n_more++;
    else
      all[n_kept++] = all[i];
  }
  g_array_set_size (steps, n_kept);
}

G_GNUC_NO_INLINE static Step *
make_plan (SvlPlans *plans, const Table *table, const SvlShape *shape)
{
  g_autoptr (GArray) steps = g_array_new (TRUE, FALSE, sizeof (Step));

  for (const SvlWireField *field = shape->first; field < shape->children_end; field++)
    g_array_append_vals (steps, &(Step){ OP_SKIP, .field = field }, 1);

  SVL_FOREACH_MEMBER (member, table->members) {
    const SvlWireField *field;

    if (!find_field (shape, member, &field) ||
        (field && g_array_index (steps, Step, field - shape->first).op != OP_SKIP))
      return (Step *) &no_plan;

    if (field)
      g_array_index (steps, Step, field - shape->first) = make_step (plans, member, field);
    else
      add_default (steps, member, 0);
  }

  join_neighbours (steps);
  g_ptr_array_add (plans->blocks, steps->data);
  return g_array_steal (steps, NULL);
}

G_GNUC_NO_INLINE static const char *
read_any (const SvlPlans *plans, const Step *step, const char *at, char *object)
{
  SvlEntry value;

  at = svl_binary_tree_take_field (plans->tree, step->field, at, &value);
  if (step->member)
    svl_member_read (plans->load, step->member, object, &value);
  return at;
}

G_GNUC_NO_INLINE static void
read_by_keys (const SvlPlans *plans, const Table *table, gsize shape, SvlText fields, char *object)
{
  SvlEntry record;

  svl_binary_tree_open (plans->tree, &plans->tree->dictionary.shapes[shape], fields, &record);
  svl_members_read (plans->load, table->members, object, &record);
}

static inline SvlText
take_record (const char **at, gsize *shape)
{
  gsize length;

  *shape = svl_wire_take_small_varint (at);
  length = svl_wire_take_small_varint (at);
  *at += length;
  return (SvlText){ *at - length, length };
}

static void run (SvlPlans *plans, Table *table, gsize shape, SvlText fields, char *object);

static void
read_items (SvlPlans *plans, const Step *step, const SvlShape *shape, SvlText fields, char *object)
{
  const SvlWireField *field = shape->first;
  SvlLoad *load = plans->load;
  const char *at = fields.data;

  if (shape->end - field != 1 || field->type != SVL_WIRE_RECORD || step->table->has_prefab ||
      load->list_depth == SVL_MAX_LIST_DEPTH) {
    SvlEntry list;

    svl_binary_tree_open (plans->tree, shape, fields, &list);
    svl_member_read (load, step->member, object, &list);
    return;
  }

  if (step->member->kind == SVL_MEMBER_KIND_LIST ||
      G_STRUCT_MEMBER (int, object, step->member->id_offset) != 0)
    svl_member_reset (load->store, step->member, object);
  if (field->is_run)
    svl_wire_take_small_varint (&at);

  load->list_depth++;
  while (at < fields.data + fields.length) {
    gsize item_shape;
    SvlText item_fields = take_record (&at, &item_shape);
    gpointer item = svl_member_add_item (load, step->member, object);

    if (item)
      run (plans, step->table, item_shape, item_fields, item);
  }
  load->list_depth--;
}

static inline const char *
read_numbers (const SvlPlans *plans, const Step *step, const char *at, char *object)
{
  const SvlMember *member = step->member;
  const char *numbers = at;
  guint64 word = svl_wire_take_varint (&numbers);
  gsize count = word >> SVL_WIRE_LOW_BITS;

  if ((word & SVL_WIRE_LOW_MASK) != member->type ||
      count * svl_type_get_size (member->type) != member->size)
    return read_any (plans, step, at, object);

  svl_wire_swap_numbers (memcpy (object + step->offset, numbers, member->size), member->type,
                         count);
  return numbers + member->size;
}

static inline gint64
take_integer (const char **at)
{
  return svl_wire_get_signed (svl_wire_take_varint (at));
}

static inline double
take_decimal (const char **at)
{
  guint64 word = svl_wire_take_varint (at);

  return svl_decimal_to_double (svl_wire_get_signed (word >> SVL_WIRE_LOW_BITS),
                                (guint) (word & SVL_WIRE_LOW_MASK) + 1);
}

/* A short string is copied with the padding after it, so that nothing branches on its length. */
static inline void
set_chars (char *chars, gsize room, SvlText text)
{
  SvlChunk chunk;

  if (text.length >= sizeof chunk || room < sizeof chunk) {
    svl_set_chars (chars, room, text);
    return;
  }

  chunk = svl_chunk_keep (svl_chunk_load (text.data), text.length);
  memcpy (chars, &chunk, sizeof chunk);
}

static void
run (SvlPlans *plans, Table *table, gsize shape, SvlText fields, char *object)
{
  const SvlDictionary *dictionary = &plans->tree->dictionary;
  const char *at = fields.data;

  if (G_UNLIKELY (!table->plans[shape]))
    table->plans[shape] = make_plan (plans, table, &dictionary->shapes[shape]);
  if (G_UNLIKELY (table->plans[shape] == &no_plan)) {
    read_by_keys (plans, table, shape, fields, object);
    return;
  }

  for (const Step *step = table->plans[shape];; step++) {
    gpointer place = object + step->offset;
    gint64 integer;

    switch (step->op) {
    case OP_END:
      return;
    case OP_INT32:
      for (guint i = 0; i <= step->n_more; i++) {
        integer = take_integer (&at);
        ((gint32 *) place)[i] = (gint32) CLAMP (integer, G_MININT32, G_MAXINT32);
      }
      break;
    case OP_INTEGER:
      svl_scalar_to_type (&(SvlScalar){ SVL_SCALAR_INTEGER, .integer = take_integer (&at) },
                          step->member->type, place);
      break;
    case OP_FLOAT:
      for (guint i = 0; i <= step->n_more; i++)
        ((float *) place)[i] = (float) take_decimal (&at);
      break;
    case OP_WHOLE_FLOAT:
      *(float *) place = (float) (double) take_integer (&at);
      break;
    case OP_DOUBLE:
      *(double *) place = take_decimal (&at);
      break;
    case OP_BOOLEAN:
      svl_member_set_boolean (step->member, object, svl_wire_take_small_varint (&at) != 0);
      break;
    case OP_NUMBERS:
      at = read_numbers (plans, step, at, object);
      break;
    case OP_CHARS:
      set_chars (place, step->member->size, svl_wire_take_verified_string (&at, dictionary));
      break;
    case OP_STRUCT:
      fields = take_record (&at, &shape);
      run (plans, step->table, shape, fields, place);
      break;
    case OP_ITEMS:
      fields = take_record (&at, &shape);
      read_items (plans, step, &dictionary->shapes[shape], fields, object);
      break;
    case OP_ID:
      integer = take_integer (&at);
      *(guint64 *) place = (guint64) MAX (integer, 0);
      svl_load_register (plans->load, step->space, *(guint64 *) place, object);
      break;
    case OP_LINK:
      integer = take_integer (&at);
      svl_load_add_link (plans->load, step->space, (guint64) MAX (integer, 0), place);
      break;
    case OP_RESET:
      svl_member_reset (plans->load->store, step->member, place);
      break;
    case OP_SET_32:
      memcpy (place, &step->bits, sizeof step->bits);
      break;
    case OP_SET_CHARS:
      *(char *) place = '\0';
      break;
    default:
      at = read_any (plans, step, at, object);
    }
  }
}

/* NULL if @members is not among the store's, or the load has no file of its own. */
static Table *
find_table (SvlLoad *load, SvlBinaryTree *tree, const SvlMember *members)
{
  SvlPlans *plans = load->plans;

  if (!g_hash_table_contains (load->store->tables, members) || !load->path)
    return NULL;

  if (!plans) {
    plans = load->plans = g_new (SvlPlans, 1);
    *plans = (SvlPlans){ load, tree, g_hash_table_new_full (NULL, NULL, NULL, g_free), NULL,
                         g_ptr_array_new_with_free_func (g_free) };
  }
  return plans->last_used = get_table (plans, members);
}

void
svl_read_struct (SvlLoad *load, const SvlMember *members, gpointer object, SvlEntry *record)
{
  const SvlShape *shape;
  SvlText fields;
  SvlBinaryTree *tree = svl_entry_get_binary_record (record, &shape, &fields);
  Table *table = load->plans ? load->plans->last_used : NULL;

  if (tree && !(table && table->members == members))
    table = find_table (load, tree, members);

  if (tree && table)
    run (load->plans, table, (gsize) (shape - tree->dictionary.shapes), fields, object);
  else
    svl_members_read (load, members, object, record);
}
