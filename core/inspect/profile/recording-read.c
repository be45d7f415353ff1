#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/error.h"
#include "inspect/profile/recording.h"

/* Fits in 64 bits, and holds a count of nanoseconds since 1970. */
#define LARGEST_NUMBER 9e18
#define EVENTS_A_REPORT 4096

/* The members that are used: first those of an event, then those of its "args". */
typedef enum {
  KEY_PH,
  KEY_NAME,
  KEY_CAT,
  KEY_TS,
  KEY_DUR,
  KEY_PID,
  KEY_TID,
  KEY_ID,
  KEY_ID2,
  KEY_ARGS,
  KEY_SECTION,
  KEY_ITEMS,
  KEY_BYTES,
  KEY_PATH,
  KEY_SCENE,
  KEY_LOAD_MS,
  KEY_CPU_MS,
  KEY_PROGRESS,
  KEY_OBJECTS,
  KEY_LINKS,
  KEY_VALUES,
  KEY_VERSION,
  KEY_SOURCE,
  KEY_BUDGET_MS,
  KEY_BUDGET,
  KEY_LOAD,
  N_KEYS,
} Key;

static const char *const key_names[N_KEYS] = {
  "ph",      "name",    "cat",    "ts",      "dur",    "pid",       "tid",     "id",     "id2",
  "args",    "section", "items",  "bytes",   "path",   "scene",     "load_ms", "cpu_ms", "progress",
  "objects", "links",   "values", "version", "source", "budget_ms", "budget",  "load",
};

typedef struct {
  const SvlDocument *document;
  SvlRecording *recording;
  SvlName names[N_KEYS];
  SvlNode members[N_KEYS]; /* Of the event in hand. */
  GString *scratch;
  GString *text;
  GError *error; /* The first fault. Reading goes on to the end of the event. */
} Reader;

static void
find_members (Reader *reader, SvlNode object, Key first, Key end)
{
  for (Key key = first; key < end; key++)
    reader->members[key] = SVL_NO_NODE;
  if (object == SVL_NO_NODE)
    return;

  SVL_FOREACH_CHILD (member, reader->document, object) {
    SvlName name = svl_node_get_name_id (reader->document, member);
    Key key = first;

    while (key < end && reader->names[key] != name)
      key++;
    if (key < end && name != SVL_NO_NAME &&
        svl_node_get_kind (reader->document, member) != SVL_NODE_NULL)
      reader->members[key] = member;
  }
}

/* Empty if it is not there. It lasts until the next call. */
static SvlText
get_text (Reader *reader, Key key)
{
  if (reader->members[key] == SVL_NO_NODE)
    return svl_text ("");
  return svl_node_get_value (reader->document, reader->members[key], reader->scratch);
}

static const char *
keep_string (Reader *reader, Key key)
{
  svl_append_text (g_string_truncate (reader->text, 0), get_text (reader, key));
  if (reader->text->str[0] == '\0')
    return NULL;
  return g_string_chunk_insert_const (reader->recording->strings, reader->text->str);
}

static gboolean
parse_number (Reader *reader, Key key, double *number)
{
  return svl_text_to_double (get_text (reader, key), number) && fabs (*number) <= LARGEST_NUMBER;
}

/* An amount among the "args", or -1. Those belong to the game, which may use the same names for
 * other things, so a value of another kind is no fault. */
static double
get_amount (Reader *reader, Key key)
{
  double amount;

  return parse_number (reader, key, &amount) && amount >= 0 ? amount : -1;
}

static guint64
get_count (Reader *reader, Key key)
{
  return (guint64) fmax (get_amount (reader, key), 0);
}

static void
reject_member (Reader *reader, Key key)
{
  g_autofree char *value = svl_text_dup_preview (get_text (reader, key), 40);

  if (reader->error)
    return;

  if (!*value)
    svl_fail (&reader->error, SVL_ERROR_MALFORMED, _ ("It has no value for “%s”"), key_names[key]);
  else
    svl_fail (&reader->error, SVL_ERROR_MALFORMED, _ ("“%s” is not a valid value for its “%s”"),
              value, key_names[key]);
}

static double
require_number (Reader *reader, Key key, double least)
{
  double number;

  if (parse_number (reader, key, &number) && number >= least)
    return number;

  reject_member (reader, key);
  return 0;
}

/* Reads "ts", and widens the recording to hold the event. */
static double
read_start (Reader *reader, double us)
{
  double start_us = require_number (reader, KEY_TS, -LARGEST_NUMBER);

  reader->recording->first_us = MIN (reader->recording->first_us, start_us);
  reader->recording->last_us = MAX (reader->recording->last_us, start_us + us);
  return start_us;
}

static guint32
read_thread (Reader *reader)
{
  GHashTable *threads = reader->recording->threads;
  gpointer number;

  svl_append_text (g_string_truncate (reader->text, 0), get_text (reader, KEY_PID));
  svl_append_text (g_string_append_c (reader->text, '/'), get_text (reader, KEY_TID));

  if (!g_hash_table_lookup_extended (threads, reader->text->str, NULL, &number)) {
    number = GUINT_TO_POINTER (g_hash_table_size (threads));
    g_hash_table_insert (threads, g_strdup (reader->text->str), number);
  }
  return GPOINTER_TO_UINT (number);
}

/* The two events of an asynchronous slice share a stage, a name and an id. */
static const char *
read_track (Reader *reader)
{
  static const Key parts[] = { KEY_CAT, KEY_NAME, KEY_ID };

  if (reader->members[KEY_ID2] != SVL_NO_NODE)
    reader->members[KEY_ID] = svl_node_get_first_child (reader->document, reader->members[KEY_ID2]);

  g_string_truncate (reader->text, 0);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    svl_append_text (g_string_append_c (reader->text, '/'), get_text (reader, parts[i]));
  return g_string_chunk_insert_const (reader->recording->strings, reader->text->str);
}

static void
read_slice (Reader *reader, SvlEventKind kind, gboolean is_asynchronous)
{
  SvlRecordedSlice slice = { .kind = kind };

  if (kind == SVL_EVENT_COMPLETE && reader->members[KEY_DUR] == SVL_NO_NODE) {
    reader->recording->n_endless++;
    return;
  }

  slice.us = kind == SVL_EVENT_COMPLETE ? require_number (reader, KEY_DUR, 0) : 0;
  slice.start_us = read_start (reader, slice.us);
  slice.items = get_count (reader, KEY_ITEMS);
  slice.bytes = get_count (reader, KEY_BYTES);
  slice.name = keep_string (reader, KEY_NAME);
  slice.stage = keep_string (reader, KEY_CAT);
  slice.section = keep_string (reader, KEY_SECTION);
  slice.path = keep_string (reader, KEY_PATH);
  if (is_asynchronous)
    slice.track = read_track (reader);
  else
    slice.thread = read_thread (reader);
  g_array_append_val (reader->recording->slices, slice);
}

static void
read_frame (Reader *reader)
{
  SvlRecordedFrame frame = { .start_us = read_start (reader, 0) };

  frame.cpu_ms = get_amount (reader, KEY_CPU_MS);
  frame.tally.progress = fmin (get_amount (reader, KEY_PROGRESS), 1);
  frame.tally.objects = get_count (reader, KEY_OBJECTS);
  frame.tally.links = get_count (reader, KEY_LINKS);
  frame.tally.values = get_count (reader, KEY_VALUES);
  frame.thread = reader->members[KEY_TID] == SVL_NO_NODE ? SVL_UNNAMED_THREAD
                                                         : read_thread (reader);
  g_array_append_val (reader->recording->frames, frame);
}

/* Other programs' traces may use these names for other things, so a mark is never at fault. */
static gboolean
has_start (Reader *reader)
{
  double start_us;

  return parse_number (reader, KEY_TS, &start_us);
}

static void
read_mark (Reader *reader, SvlLoadMarkKind kind)
{
  SvlRecordedMark mark = { .kind = kind, .name = keep_string (reader, KEY_LOAD) };

  mark.amount = kind == SVL_MARK_PROGRESS ? fmin (get_amount (reader, KEY_PROGRESS), 1)
                                          : fmax (get_amount (reader, KEY_BUDGET_MS), 0);
  if (mark.amount < 0 || !has_start (reader))
    return;

  mark.start_us = read_start (reader, 0);
  g_array_append_val (reader->recording->marks, mark);
}

static void
read_memory (Reader *reader)
{
  SvlRecordedMemory recorded = {
    .sample = { .bytes = get_count (reader, KEY_BYTES), .budget = get_count (reader, KEY_BUDGET) },
  };

  if (get_amount (reader, KEY_BYTES) < 0 || !has_start (reader))
    return;

  recorded.start_us = read_start (reader, 0);
  g_array_append_val (reader->recording->memory, recorded);
}

/* A visit's figures go into a world, so one that cannot be read is a fault. */
static double
read_visit_figure (Reader *reader, Key key)
{
  return reader->members[key] == SVL_NO_NODE ? -1 : require_number (reader, key, -LARGEST_NUMBER);
}

static void
read_visit (Reader *reader)
{
  SvlRecordedVisit recorded = { .visit.scene = keep_string (reader, KEY_SCENE) };

  if (!recorded.visit.scene)
    return;

  recorded.start_us = read_start (reader, 0);
  recorded.visit.load_ms = read_visit_figure (reader, KEY_LOAD_MS);
  recorded.visit.bytes = (gint64) read_visit_figure (reader, KEY_BYTES);
  g_array_append_val (reader->recording->visits, recorded);
}

static void
read_header (Reader *reader)
{
  double version = require_number (reader, KEY_VERSION, 1);

  if (version > SVL_TRACE_VERSION)
    svl_fail (&reader->error, SVL_ERROR_NEWER_VERSION,
              _ ("The trace is in version %.0f of the format, and this program reads up to version "
                 "%d"),
              version, SVL_TRACE_VERSION);

  for (SvlSource source = 0; source < SVL_N_SOURCES; source++)
    if (svl_text_is (get_text (reader, KEY_SOURCE), svl_source_to_string (source)))
      reader->recording->source = source;
  reader->recording->budget_ms = fmax (get_amount (reader, KEY_BUDGET_MS), 0);
}

static gboolean
is_called (Reader *reader, const char *name)
{
  SvlText text = svl_text_strip (get_text (reader, KEY_NAME));

  return text.length == strlen (name) && g_ascii_strncasecmp (text.data, name, text.length) == 0;
}

static void
read_instant (Reader *reader)
{
  if (is_called (reader, SVL_TRACE_FRAME))
    read_frame (reader);
  else if (is_called (reader, SVL_TRACE_VISIT))
    read_visit (reader);
  else if (is_called (reader, SVL_TRACE_LOAD))
    read_mark (reader, SVL_MARK_LOAD);
  else if (is_called (reader, SVL_TRACE_LOADED))
    read_mark (reader, SVL_MARK_LOADED);
}

static void
read_phase (Reader *reader, char phase)
{
  switch (phase) {
  case 'X':
    read_slice (reader, SVL_EVENT_COMPLETE, FALSE);
    break;
  case 'B':
  case 'b':
  case 'S':
    read_slice (reader, SVL_EVENT_BEGIN, phase != 'B');
    break;
  case 'E':
  case 'e':
  case 'F':
    read_slice (reader, SVL_EVENT_END, phase != 'E');
    break;
  case 'i':
  case 'I':
    read_instant (reader);
    break;
  case 'C':
    if (is_called (reader, SVL_TRACE_PROGRESS))
      read_mark (reader, SVL_MARK_PROGRESS);
    else if (is_called (reader, SVL_TRACE_MEMORY))
      read_memory (reader);
    break;
  case 'M':
    if (is_called (reader, SVL_TRACE_HEADER))
      read_header (reader);
    break;
  default:
    break;
  }
}

static void
read_event (Reader *reader, SvlNode event)
{
  SvlText phase;

  find_members (reader, event, 0, KEY_SECTION);
  find_members (reader, reader->members[KEY_ARGS], KEY_SECTION, N_KEYS);
  phase = get_text (reader, KEY_PH);

  /* An empty object passes: writers end with one to get past their last comma. */
  if (phase.length == 1)
    read_phase (reader, phase.data[0]);
  else if (svl_node_get_kind (reader->document, event) != SVL_NODE_OBJECT)
    svl_fail (&reader->error, SVL_ERROR_MALFORMED, _ ("It is not a JSON object"));
  else if (svl_node_get_first_child (reader->document, event) != SVL_NO_NODE)
    reject_member (reader, KEY_PH);
}

static gboolean
is_torn (const SvlDocument *document, SvlNode node)
{
  const SvlDamage *damage = svl_document_get_damage (document);

  return damage && damage->node != SVL_NO_NODE &&
         svl_node_get_next_sibling (document, node) == SVL_NO_NODE &&
         svl_node_is_within (document, damage->node, node);
}

gboolean
svl_recording_read (SvlRecording *recording,
                    const SvlDocument *document,
                    SvlNode list,
                    const SvlProgress *progress,
                    SvlNode *culprit,
                    GError **error)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  Reader reader = { document, recording, .scratch = scratch, .text = text };
  double n_nodes = svl_document_get_node_limit (document);
  guint n_events = 0;

  for (Key key = 0; key < N_KEYS; key++)
    reader.names[key] = svl_document_find_name (document, svl_text (key_names[key]));

  SVL_FOREACH_CHILD (event, document, list) {
    if (n_events++ % EVENTS_A_REPORT == 0 &&
        !svl_progress_update (progress, event / n_nodes, error))
      return FALSE;

    if (!is_torn (document, event))
      read_event (&reader, event);
    if (reader.error) {
      *culprit = event;
      g_propagate_error (error, reader.error);
      return FALSE;
    }
  }
  return TRUE;
}
