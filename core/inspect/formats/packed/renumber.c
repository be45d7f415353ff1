#include "inspect/formats/packed/renumber.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

/* These stand in for a number plus 1. */
#define UNWRITTEN 0
#define BEGUN G_MAXUINT32

/* A tree that bytes are copied from. */
typedef struct {
  const SvlTree *tree;
  const SvlSharing *sharing;
  guint32 *numbers;   /* By shared value. For a symbol, its id among the writer's instead. */
  GArray *containers; /* The indexes of those that are shared, by their starts. May be NULL. */
} Source;

/* A stretch of a source, the pieces of a patched container, or the value of a node. */
typedef struct {
  Source *source; /* NULL for the last. */
  SvlNode node;

  guint32 at;
  guint32 end;
  const SvlMark *mark;
  guint container; /* If it is moved, the next in the source's containers. */
  SvlTree *value;  /* Owned, as is the source then. */

  SvlPieces *pieces;
  guint next;

  gboolean is_moved; /* It is within a value that has lost its place. */
  guint32 own;       /* If so, 1 more than the index of the container of its pieces, or 0. */
} Task;

typedef struct {
  const SvlDocument *document;
  Source *whole;
  SvlMarkSpeller spell;
  GString *out;
  GArray *others;
  GHashTable *sources; /* By tree. */
  GArray *tasks;
  GError **error;

  guint32 next_number;
  guint32 next_symbol;
  SvlNames *symbols;
  GArray *symbol_numbers; /* By id, plus 1. */
} Writer;

static Source *
source_new (const SvlTree *tree)
{
  Source *source = g_new (Source, 1);

  *source = (Source){ tree, tree->data, g_new0 (guint32, svl_sharing_count (tree->data)) };
  return source;
}

static void
source_free (gpointer data)
{
  Source *source = data;

  g_free (source->numbers);
  g_clear_pointer (&source->containers, g_array_unref);
  g_free (source);
}

static void
clear_task (gpointer data)
{
  Task *task = data;

  if (task->value)
    source_free (task->source);
  g_clear_pointer (&task->value, svl_tree_free);
  g_clear_pointer (&task->pieces, svl_pieces_free);
}

static Source *
get_source (Writer *writer, const SvlTree *tree)
{
  Source *source = g_hash_table_lookup (writer->sources, tree);

  if (!source)
    g_hash_table_insert (writer->sources, (gpointer) tree, source = source_new (tree));
  return source;
}

static Task *
get_top (const Writer *writer)
{
  return &g_array_index (writer->tasks, Task, writer->tasks->len - 1);
}

static int
compare_containers (gconstpointer a, gconstpointer b, gpointer sharing)
{
  const SvlShared *one = svl_sharing_get (sharing, *(const guint32 *) a);
  const SvlShared *other = svl_sharing_get (sharing, *(const guint32 *) b);

  if (one->start != other->start)
    return one->start < other->start ? -1 : 1;
  return (one->end < other->end) - (one->end > other->end);
}

/* The place among the containers of @source of the first that starts at or after @offset. */
static guint
find_container (Source *source, guint32 offset)
{
  guint low = 0, high;

  if (!source->containers) {
    source->containers = g_array_new (FALSE, FALSE, sizeof (guint32));
    for (guint32 i = 0; i < svl_sharing_count (source->sharing); i++)
      if (svl_shared_is_container (svl_sharing_get (source->sharing, i)))
        g_array_append_val (source->containers, i);
    g_array_sort_with_data (source->containers, compare_containers, (gpointer) source->sharing);
  }

  for (high = source->containers->len; low < high;) {
    guint middle = low + (high - low) / 2;
    guint32 index = g_array_index (source->containers, guint32, middle);

    if (svl_sharing_get (source->sharing, index)->start < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static Task *
push_stretch (Writer *writer, Source *source, guint32 start, guint32 end, gboolean is_moved)
{
  Task task = { source,
                .at = start,
                .end = end,
                .mark = svl_sharing_find_mark (source->sharing, start),
                .container = is_moved ? find_container (source, start) : 0,
                .is_moved = is_moved };

  g_array_append_val (writer->tasks, task);
  return get_top (writer);
}

static gboolean
fail_order (Writer *writer)
{
  return svl_fail (writer->error, SVL_ERROR_REFUSED,
                   _ ("A link would stand before the object that it leads to. Remove "
                      "the link, or put it after the object"));
}

/* Pushes the value of a patched container, without its key. */
static gboolean
push_pieces (Writer *writer, const SvlPatch *patch, gboolean is_moved)
{
  const SvlSpan *span = patch->body.span;
  Task task = { get_source (writer, patch->body.tree), .is_moved = is_moved,
                .own = is_moved ? svl_sharing_find_own (patch->body) + 1 : 0 };
  guint32 *number = task.own ? &task.source->numbers[task.own - 1] : NULL;
  SvlText *first;

  if (number && *number == BEGUN)
    return fail_order (writer);
  if (number && *number != UNWRITTEN) {
    writer->spell (writer->whole->sharing, SVL_MARK_USE, FALSE, *number - 1, writer->out);
    return TRUE;
  }
  if (patch->fault)
    return svl_fail (writer->error, SVL_ERROR_REFUSED, "%s", patch->fault);

  if (number)
    *number = BEGUN;
  patch->body.tree->format->lay_out (writer->document, patch, task.pieces = svl_pieces_new ());
  if (span->content > span->start) {
    first = &g_array_index (task.pieces->list, SvlPiece, 0).text;
    *first = svl_bytes_from (*first, span->content - span->start);
  }
  g_array_append_val (writer->tasks, task);
  return TRUE;
}

/* Pushes the value of @node, without its key. */
static gboolean
push_value (Writer *writer, SvlNode node, gboolean is_moved)
{
  const SvlPatch *patch = svl_node_get_settled_patch (writer->document, node);
  SvlPlace body = svl_node_get_body (writer->document, node);
  SvlTree *value;

  if (patch && !body.span->has_value)
    return push_pieces (writer, patch, is_moved);

  if (patch && patch->value) {
    /* It was parsed like this when it was set. */
    value = svl_packed_parse_value (writer->whole->tree, svl_patch_get_string (patch->value),
                                    patch->tag, NULL);
    push_stretch (writer, source_new (value), 0, (guint32) value->text.length, FALSE)->value =
      value;
  } else {
    push_stretch (writer, get_source (writer, body.tree), body.span->content, body.span->end,
                  is_moved);
  }
  return TRUE;
}

/* The value waits for its key, which may be the first to write an object that is in both. */
static void
push_node (Writer *writer, SvlNode node, gboolean is_moved)
{
  SvlPlace body = svl_node_get_body (writer->document, node);
  Task value = { .node = node, .is_moved = is_moved };

  g_array_append_val (writer->tasks, value);
  push_stretch (writer, get_source (writer, body.tree), body.span->start, body.span->content,
                is_moved);
}

static void
write_next_piece (Writer *writer, Task *task)
{
  const SvlPiece *piece = &g_array_index (task->pieces->list, SvlPiece, task->next++);
  SvlText text = svl_buffer_get_text (&task->source->tree->text);
  guintptr offset = (guintptr) piece->text.data - (guintptr) text.data;
  guint32 own = task->own;

  if (piece->node != SVL_NO_NODE)
    push_node (writer, piece->node, task->is_moved);
  else if (offset < text.length)
    push_stretch (writer, task->source, (guint32) offset, (guint32) (offset + piece->text.length),
                  task->is_moved)
      ->own = own;
  else
    svl_append_text (writer->out, piece->text);
}

/* Where the number of a shared value is kept, plus 1. */
static guint32 *
get_number (Writer *writer, Source *source, guint32 index)
{
  const SvlShared *shared = svl_sharing_get (source->sharing, index);
  guint32 *slot = &source->numbers[index];

  if (!shared->is_symbol)
    return slot;

  if (*slot == SVL_NO_NAME)
    *slot = svl_names_intern (writer->symbols, (SvlText){ source->tree->text.data + shared->start,
                                                          shared->end - shared->start });
  if (*slot >= writer->symbol_numbers->len)
    g_array_set_size (writer->symbol_numbers, *slot + 1);
  return &g_array_index (writer->symbol_numbers, guint32, *slot);
}

static void
write_number (Writer *writer, Source *source, const SvlMark *mark, guint32 number)
{
  const SvlShared *shared = svl_sharing_get (source->sharing, mark->shared);

  if (source == writer->whole && number == shared->number)
    svl_append_text (writer->out,
                     (SvlText){ source->tree->text.data + mark->offset, mark->length });
  else
    writer->spell (writer->whole->sharing, mark->kind, shared->is_symbol, number, writer->out);
}

/* The node of a container, unless its source has been replaced since. It may have been removed. */
static SvlNode
find_node (const Writer *writer, const Source *source, const SvlShared *shared)
{
  SvlNode node = svl_shared_get_node (shared, source->tree);

  return svl_shared_is_container (shared) && node != SVL_NO_NODE &&
             svl_node_get_body (writer->document, node).tree == source->tree
           ? node
           : SVL_NO_NODE;
}

/* Fails if the value has yet to come. */
static gboolean
write_use (Writer *writer, Source *user, const SvlMark *mark)
{
  const SvlShared *shared = svl_sharing_get (user->sharing, mark->shared);
  Source *source = user;
  guint32 index = mark->shared, *number;
  SvlNode node;

  if (shared->is_outside) {
    SvlPlace target = svl_node_get_body (writer->document, shared->span);

    source = get_source (writer, target.tree);
    if ((index = svl_sharing_find_own (target)) == SVL_NO_NODE)
      return fail_order (writer);
    shared = svl_sharing_get (source->sharing, index);
  }

  number = get_number (writer, source, index);
  if (*number == BEGUN)
    return fail_order (writer);
  if (*number != UNWRITTEN) {
    write_number (writer, user, mark, *number - 1);
    return TRUE;
  }

  if ((node = find_node (writer, source, shared)) != SVL_NO_NODE)
    return svl_document_contains (writer->document, node) ? fail_order (writer)
                                                          : push_value (writer, node, TRUE);
  push_stretch (writer, source, shared->start, shared->end, svl_shared_is_container (shared));
  return TRUE;
}

/* Writes a use in place of @shared, which starts at the task's cursor. */
static void
skip_written (Writer *writer, Task *task, const SvlShared *shared, guint32 number)
{
  writer->spell (writer->whole->sharing, SVL_MARK_USE, shared->is_symbol, number, writer->out);
  task->at = MIN (shared->end, task->end);
  task->mark = svl_sharing_find_mark (task->source->sharing, task->at);
}

static void
write_definition (Writer *writer, Task *task, const SvlMark *mark)
{
  const SvlShared *shared = svl_sharing_get (task->source->sharing, mark->shared);
  guint32 *number = get_number (writer, task->source, mark->shared);

  if (shared->is_symbol && *number != UNWRITTEN) {
    skip_written (writer, task, shared, *number - 1);
    return;
  }

  if (shared->is_symbol)
    *number = ++writer->next_symbol;
  else if (task->source == writer->whole && writer->whole->sharing->first_new > 0)
    *number = shared->number + 1;
  else
    *number = ++writer->next_number;
  write_number (writer, task->source, mark, *number - 1);
}

static void
copy_up_to (Writer *writer, Task *task, guint32 offset)
{
  if (offset > task->at)
    svl_append_text (writer->out,
                     (SvlText){ task->source->tree->text.data + task->at, offset - task->at });
  task->at = MAX (task->at, offset);
}

/* Within a value that has moved, another may have moved before it. Returns whether one starts up
 * to @offset. */
static gboolean
meet_container (Writer *writer, Task *task, guint32 offset, gboolean *is_sound)
{
  Source *source = task->source;
  const SvlShared *shared;
  guint32 index;

  if (!task->is_moved || task->container == source->containers->len)
    return FALSE;

  index = g_array_index (source->containers, guint32, task->container);
  shared = svl_sharing_get (source->sharing, index);
  if (shared->start > offset || shared->start >= task->end)
    return FALSE;

  task->container++;
  if (shared->start < task->at || shared->end > task->end || shared->is_outside ||
      index + 1 == task->own)
    return TRUE;

  copy_up_to (writer, task, shared->start);
  *is_sound = source->numbers[index] != BEGUN;
  if (source->numbers[index] == UNWRITTEN)
    source->numbers[index] = BEGUN;
  else
    skip_written (writer, task, shared, source->numbers[index] - 1);
  return TRUE;
}

static void
write_other (Writer *writer, const Source *source, SvlMark mark)
{
  SvlText spelling = { source->tree->text.data + mark.offset, mark.length };

  if (mark.kind == SVL_MARK_RESTART) {
    writer->next_number = writer->whole->sharing->first_new;
    writer->next_symbol = 0;
    g_array_set_size (writer->symbol_numbers, 0);
  }

  mark.offset = (guint32) writer->out->len;
  if (writer->others)
    g_array_append_val (writer->others, mark);
  svl_append_text (writer->out, spelling);
}

/* Goes on to the next mark of a stretch, or to its end. */
static gboolean
advance (Writer *writer, Task *task)
{
  const SvlMark *mark = task->mark;
  gboolean is_last = mark == svl_sharing_get_marks_end (task->source->sharing) ||
                     mark->offset >= task->end;
  gboolean is_sound = TRUE;

  if (meet_container (writer, task, is_last ? task->end : mark->offset, &is_sound))
    return is_sound || fail_order (writer);

  copy_up_to (writer, task, is_last ? task->end : mark->offset);
  if (is_last) {
    g_array_set_size (writer->tasks, writer->tasks->len - 1);
    return TRUE;
  }

  task->mark++;
  task->at += mark->length;
  if (mark->kind == SVL_MARK_USE)
    return write_use (writer, task->source, mark);
  if (mark->kind == SVL_MARK_DEFINE)
    write_definition (writer, task, mark);
  else
    write_other (writer, task->source, *mark);
  return TRUE;
}

static gboolean
work_on (Writer *writer, Task *task)
{
  Task taken = *task;

  if (task->source && !task->pieces)
    return advance (writer, task);
  if (task->pieces && task->next < task->pieces->list->len) {
    write_next_piece (writer, task);
    return TRUE;
  }

  g_array_set_size (writer->tasks, writer->tasks->len - 1);
  return taken.source || push_value (writer, taken.node, taken.is_moved);
}

static gboolean
write_all (Writer *writer, SvlNode root)
{
  SvlPlace home = svl_node_get_home (writer->document, root);

  writer->whole = get_source (writer, home.tree);
  if (!home.tree->damage)
    push_stretch (writer, writer->whole, home.span->end, (guint32) home.tree->text.length, FALSE);
  push_node (writer, root, FALSE);
  push_stretch (writer, writer->whole, 0, home.span->start, FALSE);

  while (writer->tasks->len > 0)
    if (!work_on (writer, get_top (writer)))
      return FALSE;
  return TRUE;
}

gboolean
svl_renumber (const SvlDocument *document,
              SvlNode root,
              SvlMarkSpeller spell,
              GString *content,
              GArray *others,
              GError **error)
{
  g_autoptr (GHashTable) sources = g_hash_table_new_full (NULL, NULL, NULL, source_free);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (Task));
  g_autoptr (GArray) symbol_numbers = g_array_new (FALSE, TRUE, sizeof (guint32));
  Writer writer = {
    document, NULL,  spell, g_string_truncate (content, 0), others,
    sources,  tasks, error, .symbols = svl_names_new (),    .symbol_numbers = symbol_numbers
  };
  gboolean is_sound;

  g_array_set_clear_func (tasks, clear_task);
  is_sound = write_all (&writer, root);
  svl_names_free (writer.symbols);
  return is_sound;
}
