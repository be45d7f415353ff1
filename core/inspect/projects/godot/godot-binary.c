/* Godot's binary scenes and resources. A scene's nodes are packed into lists of numbers, which
 * point into a list of names and a list of values. */

#include <glib/gi18n-lib.h>

#include "inspect/formats/godot-binary/godot-binary.h"
#include "inspect/opening/reading.h"
#include "inspect/projects/godot/godot-private.h"
#include "inspect/projects/json.h"
#include "inspect/projects/weigh.h"

#define NO_PARENT G_MAXINT32
#define IS_PATH (1 << 30) /* In a node's number. In an instance's, it marks a placeholder. */
#define INDEX_MASK ((1 << 24) - 1)
#define NAME_MASK ((1 << 18) - 1)
#define VERSION_OF_UNBINDS 3

typedef struct {
  SvlGodotReading *reading;
  SvlNode bundle;
  GArray *ids;  /* Of the nodes so far. */
  SvlNode next; /* In the list of numbers that is being read. */
} Bundle;

static SvlReading *
read_content (SvlText content, GError **error)
{
  g_auto (SvlBuffer) copy = { 0 };
  g_autoptr (SvlReading) found =
    svl_buffer_append (&copy, content, error)
      ? svl_reading_find (
          &copy, &(SvlOpenOptions){ .format = svl_godot_binary_resource_format.name }, NULL, error)
      : NULL;

  return found && found->format == &svl_godot_binary_resource_format ? g_steal_pointer (&found)
                                                                     : NULL;
}

static gboolean
is_binary (const SvlLazyFile *source)
{
  return svl_text_has_prefix (svl_lazy_file_get_start (source), "RSRC") ||
         svl_text_has_prefix (svl_lazy_file_get_start (source), "RSCC");
}

/* The text of a UID has the digits a to y and 0 to 8. */
static char *
format_uid (gint64 uid)
{
  static const char digits[] = "abcdefghijklmnopqrstuvwxy012345678";
  const gint64 base = sizeof digits - 1;
  GString *text;

  if (uid <= 0)
    return NULL;

  for (text = g_string_new (NULL); uid > 0; uid /= base)
    g_string_prepend_c (text, digits[uid % base]);
  return g_string_free (g_string_prepend (text, "uid://"), FALSE);
}

/* The start of a file reads as one that is cut off, which has the whole header. */
char *
svl_godot_dup_binary_uid (SvlLazyFile *source)
{
  g_autoptr (SvlReading) found =
    is_binary (source) ? read_content (svl_lazy_file_get_start (source), NULL) : NULL;

  return found ? format_uid (svl_godot_resource_get_uid (found->document)) : NULL;
}

/* -1 if there is no such node. */
static gint64
get_number (SvlGodotReading *reading, SvlNode node)
{
  g_autofree char *digits = node == SVL_NO_NODE ? NULL
                                                : svl_node_dup_value (reading->document, node);

  return digits ? g_ascii_strtoll (digits, NULL, 10) : -1;
}

static gint64
take (Bundle *bundle)
{
  gint64 number = get_number (bundle->reading, bundle->next);

  if (bundle->next != SVL_NO_NODE)
    bundle->next = svl_node_get_next_sibling (bundle->reading->document, bundle->next);
  return number;
}

static SvlNode
look_up (const Bundle *bundle, const char *list, gint64 index)
{
  const SvlDocument *document = bundle->reading->document;
  SvlNode items = svl_member (document, bundle->bundle, list);

  return items == SVL_NO_NODE || index < 0 || index >= svl_node_get_n_children (document, items)
           ? SVL_NO_NODE
           : svl_node_get_nth_child (document, items, (guint32) index);
}

static guint64
get_node_id (const Bundle *bundle, gint64 number)
{
  if (number & IS_PATH)
    return svl_godot_get_node_id (
      svl_godot_get_text (bundle->reading, look_up (bundle, "node_paths", number & INDEX_MASK)));
  return number >= 0 && number < bundle->ids->len ? g_array_index (bundle->ids, guint64, number)
                                                  : 0;
}

static void
read_node (Bundle *bundle)
{
  SvlGodotReading *reading = bundle->reading;
  gint64 parent = take (bundle), instance;
  gboolean is_root = parent < 0 || parent == NO_PARENT;
  guint64 id = is_root ? 0 : get_node_id (bundle, parent);
  const char *name;

  take (bundle); /* Its owner. */
  take (bundle); /* Its type. */
  name = svl_godot_get_text (reading, look_up (bundle, "names", take (bundle) & NAME_MASK));
  instance = take (bundle);
  if (is_root && instance < 0)
    instance = get_number (reading, svl_member (reading->document, bundle->bundle, "base_scene"));

  id = svl_godot_begin_node (reading, is_root ? NULL : &id, name,
                             look_up (bundle, "variants", instance));
  g_array_append_val (bundle->ids, id);
  for (gint64 left = take (bundle); left > 0 && bundle->next != SVL_NO_NODE; left--) {
    const char *key =
      svl_godot_get_text (reading, look_up (bundle, "names", take (bundle) & INDEX_MASK));
    SvlNode value = look_up (bundle, "variants", take (bundle));

    if (key && value != SVL_NO_NODE)
      svl_godot_read_property (reading, svl_text (key), value);
  }
  svl_godot_end_object (reading);

  for (gint64 groups = take (bundle); groups > 0 && bundle->next != SVL_NO_NODE; groups--)
    take (bundle);
}

static void
read_connection (Bundle *bundle)
{
  g_autoptr (GArray) binds = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  SvlNode signal, method;
  guint64 to;

  take (bundle); /* The sender. */
  to = get_node_id (bundle, take (bundle));
  signal = look_up (bundle, "names", take (bundle));
  method = look_up (bundle, "names", take (bundle));
  take (bundle); /* Its flags. */
  for (gint64 left = take (bundle); left > 0 && bundle->next != SVL_NO_NODE; left--) {
    SvlNode value = look_up (bundle, "variants", take (bundle));

    if (value != SVL_NO_NODE)
      g_array_append_val (binds, value);
  }
  if (get_number (bundle->reading, svl_member (bundle->reading->document, bundle->bundle,
                                               "version")) >= VERSION_OF_UNBINDS)
    take (bundle);
  svl_godot_add_connection (bundle->reading, to, signal, method, binds);
}

static void
read_bundle (SvlGodotReading *reading, SvlNode node)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint64));
  Bundle bundle = { reading, node, ids,
                    svl_member_get_first_item (reading->document, node, "nodes") };

  while (bundle.next != SVL_NO_NODE)
    read_node (&bundle);
  bundle.next = svl_member_get_first_item (reading->document, node, "conns");
  while (bundle.next != SVL_NO_NODE)
    read_connection (&bundle);
}

/* Returns the bytes of the texture that it makes, if it does. */
static guint64
read_resource (SvlGodotReading *reading, SvlNode resource)
{
  const SvlDocument *document = reading->document;

  SVL_FOREACH_CHILD (property, document, resource)
    if (!svl_text_is (svl_node_get_name (document, property), "_bundled"))
      svl_godot_read_property (reading, svl_node_get_name (document, property), property);
  svl_godot_end_object (reading);
  return svl_godot_weigh_generated (document, resource,
                                    svl_node_get_type_name (document, resource));
}

static void
read_document (SvlGodotReading *reading)
{
  const SvlDocument *document = reading->document;
  SvlNode main = svl_member (document, 0, "resource");
  guint64 textures = 0;

  SVL_FOREACH_ITEM (external, document, 0, "ext_resource") {
    const char *path = svl_godot_get_text (reading, svl_member (document, external, "path"));
    g_autofree char *uid =
      format_uid (get_number (reading, svl_member (document, external, "uid")));

    svl_godot_add_external (reading, path, uid, path);
  }
  SVL_FOREACH_ITEM (resource, document, 0, "sub_resource") {
    svl_godot_begin_resource (reading, svl_node_get_name (document, resource));
    textures += read_resource (reading, resource);
  }
  if (main != SVL_NO_NODE)
    textures += read_resource (reading, main);
  read_bundle (reading, svl_member (document, main, "_bundled"));
  svl_project_file_set_bytes (reading->file, svl_document_get_size (document) + textures);
}

gboolean
svl_godot_read_binary (SvlGodot *self, SvlProjectFile *file, SvlLazyFile *source)
{
  g_autoptr (SvlReading) found = NULL;
  g_autoptr (GError) error = NULL;
  SvlGodotReading reading;

  if (!is_binary (source))
    return FALSE;

  found = read_content (svl_lazy_file_get_all (source), &error);
  if (!found || svl_document_get_damage (found->document))
    svl_import_note (self->import, SVL_PROBLEM_UNREADABLE, file->id, file,
                     error ? error->message
                           : _ ("It is damaged, so some of what it loads may be missed"));
  if (found) {
    svl_godot_reading_init (&reading, self, file);
    reading.document = found->document;
    read_document (&reading);
    svl_godot_reading_clear (&reading);
  }
  return TRUE;
}
