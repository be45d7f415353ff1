#include "shell/edit-queue.h"

#include <glib/gi18n.h>

#include "inspect/browse/typing.h"
#include "shell/requests.h"
#include "shell/services.h"
#include "widgets/properties.h"

typedef enum {
  STATE_IDLE,
  STATE_MAKING, /* A worker has the first entry. */
  STATE_HELD,   /* The first entry waits to be approved. */
} State;

/* An edit, or without a type someone who waits. Counted, since a worker may outlast its place. */
typedef struct {
  const SvlEditType *type;
  gpointer data;
  SvlEditLength length;
  SvlNode selection; /* When it was asked for. */
  SvlEditResult result;
  gboolean is_approved;

  SvlEditsDoneFunc done;
  gboolean follows_failure;
} Entry;

struct _SvlEditQueue {
  GObject parent_instance;

  SvlSession *session; /* Which owns it. */
  SvlJournal *journal;
  GQueue entries;
  State state;
  gboolean is_advancing;
  gboolean was_busy;
};

G_DEFINE_FINAL_TYPE (SvlEditQueue, svl_edit_queue, G_TYPE_OBJECT)

static GParamSpec *busy_property;

static void advance (SvlEditQueue *self);

static void
clear_result (SvlEditResult *result)
{
  g_clear_pointer (&result->base, svl_document_unref);
  g_clear_pointer (&result->saved, svl_document_unref);
  g_clear_pointer (&result->revision, svl_document_unref);
  g_clear_pointer (&result->message, g_free);
  g_clear_pointer (&result->warning, g_free);
  *result = (SvlEditResult){ .selection = SVL_NO_NODE };
}

static void
clear_entry (gpointer data)
{
  Entry *entry = data;

  clear_result (&entry->result);
  if (entry->type && entry->type->free_data)
    entry->type->free_data (entry->data);
}

static void
release_entry (gpointer entry)
{
  g_rc_box_release_full (entry, clear_entry);
}

static void
set_base (SvlEditQueue *self, Entry *entry)
{
  clear_result (&entry->result);
  entry->result.base = svl_document_ref (svl_session_get_document (self->session));
  entry->result.saved = svl_document_ref (svl_session_get_saved_document (self->session));
}

static gpointer
make (gpointer input, const SvlProgress *progress, GError **error)
{
  Entry *entry = input;
  SvlEditResult *result = &entry->result;

  entry->type->make (entry->data, result, progress, error);
  if (!result->revision)
    return NULL;

  result->warning = svl_document_dup_warnings (result->revision, result->base);
  if (entry->length == SVL_EDIT_LONG)
    svl_document_index_large_lists (result->revision);
  return result->revision;
}

static void
note_failure (SvlEditQueue *self)
{
  for (GList *link = self->entries.head; link; link = link->next)
    ((Entry *) link->data)->follows_failure = TRUE;
}

/* @error is NULL if the person gave the first edit up. */
static void
fail (SvlEditQueue *self, const GError *error)
{
  release_entry (g_queue_pop_head (&self->entries));
  note_failure (self);

  if (!error || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    svl_request_toast (self->session, _ ("The edit was not made"));
  else
    svl_request_report (self->session, _ ("Could Not Make the Edit"), error);
}

static void
on_made (gpointer owner, gpointer entry, gpointer revision, const GError *error)
{
  SvlEditQueue *self = owner;

  self->state = STATE_IDLE;
  if (error)
    fail (self, error);
  advance (self);
}

static const SvlJobType edit_job = { .run = make, .done = on_made, .free_input = release_entry };

static void
start_making (SvlEditQueue *self, Entry *entry)
{
  g_autoptr (GError) error = NULL;

  set_base (self, entry);
  if (entry->length == SVL_EDIT_LONG) {
    self->state = STATE_MAKING;
    svl_jobs_start (svl_session_get_jobs (self->session), &edit_job, self, _ ("Editing…"),
                    g_rc_box_acquire (entry));
  } else if (!make (entry, NULL, &error)) {
    fail (self, error);
  }
}

static void
seek_approval (SvlEditQueue *self, Entry *entry)
{
  /* It may be given up or substituted meanwhile. */
  g_rc_box_acquire (entry);
  self->state = STATE_HELD;
  if (entry->type->approve (entry->data, &entry->result))
    svl_edit_queue_proceed (self);
  release_entry (entry);
}

static void
announce (SvlEditQueue *self)
{
  if (self->was_busy != svl_edit_queue_is_busy (self)) {
    self->was_busy = !self->was_busy;
    g_object_notify_by_pspec (G_OBJECT (self), busy_property);
  }
}

static void
finish (SvlEditQueue *self)
{
  Entry *entry = g_queue_pop_head (&self->entries);
  const SvlEditResult *result = &entry->result;

  if (entry->type) {
    gboolean has_moved_on = entry->selection != svl_session_get_selection (self->session);

    if (result->patch)
      svl_journal_note_patch (self->journal, result->base, result->patch, result->outcome);
    else
      svl_journal_note (self->journal, result->base, result->revision, result->step);
    svl_session_push (self->session, result->revision,
                      has_moved_on ? SVL_NO_NODE : result->selection);
    if (result->message)
      svl_request_toast (self->session, "%s", result->message);
    if (result->warning)
      svl_request_warn (self->session, result->warning);
  } else {
    announce (self);
    entry->done (entry->data, !entry->follows_failure);
  }
  release_entry (entry);
}

static gboolean
is_made (SvlEditQueue *self, const Entry *entry)
{
  return entry->result.revision && entry->result.base == svl_session_get_document (self->session);
}

static void
advance (SvlEditQueue *self)
{
  /* Someone who waited may close the window. */
  G_GNUC_UNUSED g_autoptr (SvlSession) session = g_object_ref (self->session);
  Entry *entry;

  if (self->is_advancing)
    return;

  self->is_advancing = TRUE;
  while (self->state == STATE_IDLE && (entry = g_queue_peek_head (&self->entries))) {
    if (entry->type && !is_made (self, entry))
      start_making (self, entry);
    else if (entry->type && entry->type->approve && !entry->is_approved)
      seek_approval (self, entry);
    else
      finish (self);
  }
  self->is_advancing = FALSE;
  announce (self);
}

/* Gives up every edit, because the save that they are for is closing. */
static void
abandon (SvlEditQueue *self)
{
  guint count = 0;

  svl_jobs_drop (svl_session_get_jobs (self->session), &edit_job, self);
  self->state = STATE_IDLE;
  svl_free_on_worker (self->journal, (GDestroyNotify) svl_journal_free);
  self->journal = svl_journal_new ();

  for (GList *link = self->entries.head, *next; link; link = next) {
    next = link->next;
    if (((Entry *) link->data)->type) {
      release_entry (link->data);
      g_queue_delete_link (&self->entries, link);
      count++;
    }
  }

  if (count > 0)
    svl_request_toast (self->session,
                       ngettext ("%u edit was not made, because its save was closed",
                                 "%u edits were not made, because their save was closed", count),
                       count);
  note_failure (self);
  advance (self);
}

static void
svl_edit_queue_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, svl_edit_queue_is_busy (SVL_EDIT_QUEUE (object)));
}

static void
svl_edit_queue_finalize (GObject *object)
{
  svl_journal_free (SVL_EDIT_QUEUE (object)->journal);
  g_queue_clear_full (&SVL_EDIT_QUEUE (object)->entries, release_entry);

  G_OBJECT_CLASS (svl_edit_queue_parent_class)->finalize (object);
}

static void
svl_edit_queue_class_init (SvlEditQueueClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = svl_edit_queue_get_property;
  G_OBJECT_CLASS (klass)->finalize = svl_edit_queue_finalize;

  busy_property = svl_readable_boolean ("busy");
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, busy_property);
}

static void
svl_edit_queue_init (SvlEditQueue *self)
{
  self->journal = svl_journal_new ();
}

void
svl_edit_queue_attach (SvlSession *session)
{
  g_autoptr (SvlEditQueue) self = g_object_new (SVL_TYPE_EDIT_QUEUE, NULL);

  self->session = session;
  svl_session_observe (session, "closing", G_CALLBACK (abandon), self);
  svl_service_attach (session, self);
}

SvlEditQueue *
svl_session_get_queue (SvlSession *session)
{
  return svl_service_lookup (session, SVL_TYPE_EDIT_QUEUE);
}

static Entry *
entry_new (const SvlEditType *type, gpointer data, SvlEditLength length, SvlNode selection)
{
  Entry entry = { type, data, length, selection };

  return g_rc_box_dup (sizeof entry, &entry);
}

gboolean
svl_edit_queue_add (SvlEditQueue *self,
                    const SvlEditType *type,
                    gpointer data,
                    SvlEditLength length,
                    GError **error)
{
  Entry *entry = entry_new (type, data, length, svl_session_get_selection (self->session));

  if (error && length == SVL_EDIT_QUICK) {
    set_base (self, entry);
    if (!make (entry, NULL, error)) {
      release_entry (entry);
      return FALSE;
    }
  }

  g_queue_push_tail (&self->entries, entry);
  advance (self);
  return TRUE;
}

void
svl_edit_queue_wait (SvlEditQueue *self, SvlEditsDoneFunc done, gpointer owner)
{
  Entry *entry = entry_new (NULL, owner, SVL_EDIT_QUICK, SVL_NO_NODE);

  entry->done = done;
  g_queue_push_tail (&self->entries, entry);
  advance (self);
}

gboolean
svl_edit_queue_is_busy (SvlEditQueue *self)
{
  return self->entries.length > 0;
}

const SvlJournal *
svl_edit_queue_get_journal (SvlEditQueue *self)
{
  return self->journal;
}

/* Returns the entry that was held, or NULL if its save has closed since. */
static Entry *
stop_holding (SvlEditQueue *self)
{
  if (self->state != STATE_HELD)
    return NULL;

  self->state = STATE_IDLE;
  return g_queue_peek_head (&self->entries);
}

void
svl_edit_queue_proceed (SvlEditQueue *self)
{
  Entry *entry = stop_holding (self);

  if (entry)
    entry->is_approved = TRUE;
  advance (self);
}

void
svl_edit_queue_give_up (SvlEditQueue *self)
{
  if (stop_holding (self))
    fail (self, NULL);
  advance (self);
}

void
svl_edit_queue_ask_again (SvlEditQueue *self)
{
  stop_holding (self);
  advance (self);
}

void
svl_edit_queue_substitute (SvlEditQueue *self,
                           const SvlEditType *type,
                           gpointer data,
                           SvlEditLength length)
{
  Entry *held = stop_holding (self);
  Entry *entry = entry_new (type, data, length, held ? held->selection : SVL_NO_NODE);

  if (held)
    self->entries.head->data = entry;
  release_entry (held ? held : entry);
  advance (self);
}
