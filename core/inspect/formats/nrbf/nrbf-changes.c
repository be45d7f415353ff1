#include "inspect/formats/nrbf/nrbf-changes.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/tour.h"

typedef struct {
  SvlNrbfChanges *changes;
  const SvlDocument *document;
  gboolean is_damaged; /* Any collection may then have lost items. */
  GArray *pending;     /* Of SvlNode. */
  GString *scratch;
} Gatherer;

static void
free_items (gpointer items)
{
  g_array_unref (((SvlNrbfItems *) items)->fillings);
  g_free (items);
}

static SvlNrbfFilling
keep_scratch (Gatherer *gatherer, gboolean is_bare)
{
  const GString *bytes = gatherer->scratch;

  return (SvlNrbfFilling){
    .bytes = { g_string_chunk_insert_len (gatherer->changes->bytes, bytes->str,
                                          (gssize) bytes->len),
               bytes->len },
    .is_bare = is_bare,
  };
}

static void
fill (Gatherer *gatherer, const char *slot, SvlNrbfFilling filling)
{
  g_hash_table_insert (gatherer->changes->slots, (gpointer) slot,
                       g_memdup2 (&filling, sizeof filling));
}

/* @field may be NULL. */
static void
fill_number (Gatherer *gatherer, const char *field, guint32 number)
{
  svl_append_u32 (g_string_truncate (gatherer->scratch, 0), number);
  if (field)
    fill (gatherer, field, keep_scratch (gatherer, TRUE));
}

/* Writing takes no ids from the stream itself, so that it gives the same bytes each time. */
static gint *
get_next_id (Gatherer *gatherer, SvlNode node)
{
  const SvlNrbfStream *stream = svl_nrbf_get_whole_stream (gatherer->document, node);
  gint *next = g_hash_table_lookup (gatherer->changes->next_ids, stream);

  if (!next) {
    next = g_new (gint, 1);
    *next = g_atomic_int_get (&stream->next_id);
    g_hash_table_insert (gatherer->changes->next_ids, (gpointer) stream, next);
  }
  return next;
}

/* A string that other slots use too stays theirs. */
static guint32
choose_string_id (Gatherer *gatherer, SvlNode node)
{
  SvlNrbfSite site = svl_nrbf_get_site (svl_node_get_body (gatherer->document, node));
  SvlNrbfRecord record;

  svl_nrbf_site_read (&site, &record);
  if (record.type == SVL_NRBF_STRING && svl_nrbf_find_object (&site.stream, record.id)->n_uses == 0)
    return record.id;
  return (guint32) g_atomic_int_add (get_next_id (gatherer, node), 1);
}

static SvlNrbfFilling
make_filling (Gatherer *gatherer, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (gatherer->document, node);
  SvlPlace body = svl_node_get_body (gatherer->document, node);
  guint32 tag = svl_node_get_tag (gatherer->document, node);
  SvlNrbfForm form = svl_nrbf_tag_get_form (tag);
  gboolean is_set = patch && patch->value;
  GString *out = g_string_truncate (gatherer->scratch, 0);

  if (form == SVL_NRBF_FORM_NULL)
    return (SvlNrbfFilling){ .bytes = svl_text ("\x0A") };
  if (form == SVL_NRBF_FORM_BARE)
    return (SvlNrbfFilling){ .bytes = is_set ? svl_patch_get_string (patch->value)
                                             : svl_nrbf_format.get_raw_value (body),
                             .is_bare = TRUE };
  if (!is_set || form > SVL_NRBF_FORM_LINK)
    return (SvlNrbfFilling){ svl_nrbf_get_site (body) };

  if (form == SVL_NRBF_FORM_STRING) {
    svl_append_u32 (g_string_append_c (out, SVL_NRBF_STRING), choose_string_id (gatherer, node));
    svl_nrbf_append_string (out, svl_patch_get_string (patch->value));
    return keep_scratch (gatherer, FALSE);
  }

  g_string_append_c (out, form == SVL_NRBF_FORM_LINK ? SVL_NRBF_REFERENCE : SVL_NRBF_BOXED);
  if (form == SVL_NRBF_FORM_BOXED)
    g_string_append_c (out, (char) svl_nrbf_tag_get_primitive (tag));
  svl_append_text (out, svl_patch_get_string (patch->value));
  return keep_scratch (gatherer, FALSE);
}

/* The stream is that in which the id of a link is to be found. */
static SvlNrbfFilling
make_placed_filling (Gatherer *gatherer, SvlNode node)
{
  SvlNrbfFilling filling = make_filling (gatherer, node);

  if (!filling.site.stream && !filling.is_bare)
    filling.site.stream = svl_nrbf_get_site (svl_node_get_body (gatherer->document, node)).stream;
  return filling;
}

static SvlNrbfItems *
add_items (Gatherer *gatherer, const char *array)
{
  SvlNrbfItems *items = g_new0 (SvlNrbfItems, 1);

  items->fillings = g_array_new (FALSE, FALSE, sizeof (SvlNrbfFilling));
  g_hash_table_insert (gatherer->changes->arrays, (gpointer) array, items);
  return items;
}

/* An enum or an array of bytes is an object, whose value changes within it. */
static void
gather_inner_value (Gatherer *gatherer, const SvlPatch *patch)
{
  SvlNrbfFilling filling = { .bytes = svl_patch_get_string (patch->value), .is_bare = TRUE };
  SvlNrbfSite site = svl_nrbf_get_site (patch->body);
  SvlNrbfRecord record;
  SvlNrbfItems *items;

  svl_nrbf_site_read (&site, &record);
  if (record.class) {
    fill (gatherer, record.value.data, filling);
  } else {
    items = add_items (gatherer, record.at);
    items->count = (guint32) filling.bytes.length;
    g_array_append_val (items->fillings, filling);
  }
}

static gboolean
fills_slot (const Gatherer *gatherer, SvlNode node)
{
  return svl_nrbf_get_form (gatherer->document, node) <= SVL_NRBF_FORM_LINK;
}

/* The edits that belong to an object, wherever it is written. */
static void
gather_within (Gatherer *gatherer, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (gatherer->document, node);

  if (patch && patch->value && !fills_slot (gatherer, node))
    gather_inner_value (gatherer, patch);
  if (!svl_node_get_body (gatherer->document, node).span->has_value &&
      (patch || gatherer->is_damaged))
    g_array_append_val (gatherer->pending, node);
}

/* A removed object is still written if a link leads to it or into it. */
static void
gather_removed (Gatherer *gatherer, SvlNode parent)
{
  for (SvlNode node = svl_node_get_first_link (gatherer->document, parent); node != SVL_NO_NODE;
       node = svl_node_get_next_link (gatherer->document, node)) {
    const SvlPatch *patch = svl_node_get_patch (gatherer->document, node);

    if (patch && patch->removed)
      gather_within (gatherer, node);
  }
}

/* @items is NULL unless the slots of its parent are all written anew. */
static void
gather_child (Gatherer *gatherer, SvlNode node, SvlNrbfItems *items)
{
  const SvlPatch *patch = svl_node_get_patch (gatherer->document, node);
  SvlPlace body = svl_node_get_body (gatherer->document, node);
  SvlPlace home = svl_node_get_home (gatherer->document, node);
  gboolean is_entry = (svl_node_get_tag (gatherer->document, node) & SVL_NRBF_TAG_ENTRY) != 0;
  SvlNrbfFilling filling;

  if (items) {
    filling = !is_entry ? make_placed_filling (gatherer, node)
                        : (SvlNrbfFilling){ { svl_nrbf_get_site (body).stream,
                                              body.tree->text.data + body.span->content } };
    g_array_append_val (items->fillings, filling);
    items->count++;
  }

  if (patch && (!items || is_entry) &&
      ((patch->value && fills_slot (gatherer, node)) || (!items && body.span != home.span)))
    fill (gatherer, svl_nrbf_get_site (items ? body : home).slot,
          make_placed_filling (gatherer, node));
  gather_within (gatherer, node);
}

static void
gather_children (Gatherer *gatherer, SvlNode node, SvlNrbfItems *items)
{
  SvlTour tour = { node, node };

  /* The rows of a grid are no slots, so it goes into those alone. */
  while (svl_tour_advance (&tour, gatherer->document)) {
    if (!tour.is_leaving &&
        svl_nrbf_get_form (gatherer->document, tour.node) != SVL_NRBF_FORM_ROW) {
      gather_child (gatherer, tour.node, items);
      tour.is_leaving = TRUE;
    }
  }
}

/* Whether a set value cannot be put in by itself: in a run of nulls, or among bare items. */
static gboolean
needs_new_items (const Gatherer *gatherer, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (gatherer->document, node);

  if (gatherer->is_damaged || patch->index ||
      svl_nrbf_tag_get_form (patch->tag) == SVL_NRBF_FORM_GRID)
    return TRUE;

  SVL_FOREACH_CHILD (child, gatherer->document, node) {
    const SvlPatch *own = svl_node_get_patch (gatherer->document, child);
    SvlNrbfForm form = own && own->value ? svl_nrbf_tag_get_form (svl_place_get_tag (own->body))
                                         : SVL_NRBF_FORM_OBJECT;

    if ((form == SVL_NRBF_FORM_NULL || form == SVL_NRBF_FORM_BARE) &&
        !(own->tag & SVL_NRBF_TAG_ENTRY))
      return TRUE;
  }
  return FALSE;
}

/* Assembles what takes the place of @record: a collection that has no array to put its items in, or
 * the keys of a table. */
static gboolean
remake (Gatherer *gatherer, SvlNode node, const SvlNrbfRecord *record, GError **error)
{
  const SvlNrbfStream *stream = svl_nrbf_get_whole_stream (gatherer->document, node);
  SvlText content;
  SvlNrbfScan scan;

  if (!svl_nrbf_assemble_collection (gatherer->document, node, record->id, !record->class,
                                     get_next_id (gatherer, node),
                                     g_string_truncate (gatherer->scratch, 0), error))
    return FALSE;

  content = keep_scratch (gatherer, FALSE).bytes;
  svl_nrbf_scan_init (&scan, content, content.data, stream);
  while (svl_nrbf_scan_step (&scan))
    continue;
  svl_nrbf_scan_clear (&scan);
  g_ptr_array_add (gatherer->changes->streams, scan.stream);

  if (scan.walk.in.status != SVL_READ_OK)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("A list in it cannot be given new items"));

  fill (gatherer, record->at,
        (SvlNrbfFilling){ { scan.stream, content.data + SVL_NRBF_HEADER_LENGTH } });
  return TRUE;
}

/* A list is left with no room to spare, which the game adds again as it needs it. */
static gboolean
gather_container (Gatherer *gatherer, SvlNode node, GError **error)
{
  SvlNrbfForm form = svl_nrbf_get_form (gatherer->document, node);
  SvlNrbfSite site = svl_nrbf_get_site (svl_node_get_body (gatherer->document, node));
  SvlNrbfCollection collection = { 0 };
  SvlNrbfRecord record;
  SvlNrbfItems *items;
  SvlReader in;

  gather_removed (gatherer, node);
  if (form == SVL_NRBF_FORM_OBJECT || form == SVL_NRBF_FORM_STREAMS ||
      !needs_new_items (gatherer, node)) {
    gather_children (gatherer, node, NULL);
    return TRUE;
  }

  in = svl_nrbf_site_read (&site, &record);
  if (record.class && svl_nrbf_read_collection (site.stream, record.class, in, &collection) &&
      !collection.array)
    return (svl_node_get_first_child (gatherer->document, node) == SVL_NO_NODE &&
            !collection.is_lost) ||
           remake (gatherer, node, &record, error);

  items = add_items (gatherer,
                     record.class ? site.stream->content.data + collection.array->at : record.at);
  gather_children (gatherer, node, items);
  fill_number (gatherer, collection.fields[SVL_NRBF_ROLE_COUNT], items->count);
  fill_number (gatherer, collection.fields[SVL_NRBF_ROLE_HEAD], 0);
  fill_number (gatherer, collection.fields[SVL_NRBF_ROLE_TAIL], 0);
  if (!collection.keys)
    return TRUE;

  svl_nrbf_read_object (site.stream, collection.keys, &record);
  return remake (gatherer, node, &record, error);
}

gboolean
svl_nrbf_changes_init (SvlNrbfChanges *changes,
                       const SvlDocument *document,
                       SvlNode root,
                       GError **error)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autoptr (GString) scratch = g_string_new (NULL);
  Gatherer gatherer = { changes, document, svl_node_get_whole_tree (document, root)->damage != NULL,
                        pending, scratch };

  *changes = (SvlNrbfChanges){
    g_hash_table_new_full (NULL, NULL, NULL, g_free),
    g_hash_table_new_full (NULL, NULL, NULL, free_items),
    g_hash_table_new_full (NULL, NULL, NULL, g_free),
    g_string_chunk_new (1024),
    g_ptr_array_new_with_free_func ((GDestroyNotify) svl_nrbf_stream_free),
  };

  g_array_append_val (pending, root);
  for (guint i = 0; i < pending->len; i++)
    if (!gather_container (&gatherer, g_array_index (pending, SvlNode, i), error))
      return FALSE;
  return TRUE;
}

void
svl_nrbf_changes_clear (SvlNrbfChanges *changes)
{
  g_clear_pointer (&changes->slots, g_hash_table_unref);
  g_clear_pointer (&changes->arrays, g_hash_table_unref);
  g_clear_pointer (&changes->next_ids, g_hash_table_unref);
  g_clear_pointer (&changes->bytes, g_string_chunk_free);
  g_clear_pointer (&changes->streams, g_ptr_array_unref);
}
