#include "browse/change-list.h"

#include <glib/gi18n.h>

#include "document/path.h"
#include "inspect/browse/summary.h"

enum {
  COLUMN_KIND,
  COLUMN_PATH,
  COLUMN_BEFORE,
  COLUMN_AFTER
};

struct _SvlChangeList {
  AdwBin parent_instance;

  SvlTable *table;
  SvlDocument *before;
  SvlDocument *after;
  GArray *changes;
};

G_DEFINE_FINAL_TYPE (SvlChangeList, svl_change_list, ADW_TYPE_BIN)

static const char *const kind_names[] = {
  [SVL_CHANGE_VALUE] = N_ ("Changed"),
  [SVL_CHANGE_SOURCE] = N_ ("Rewritten"),
  [SVL_CHANGE_ADDED] = N_ ("Added"),
  [SVL_CHANGE_REMOVED] = N_ ("Removed"),
};

static char *
dup_text (gpointer data, guint row, guint column)
{
  SvlChangeList *self = data;
  const SvlChange *change = svl_change_list_get (self, row);
  const SvlDocument *shown = column == COLUMN_BEFORE ? self->before : self->after;

  if (column == COLUMN_KIND)
    return g_strdup (_ (kind_names[change->kind]));
  if (column == COLUMN_PATH && change->kind == SVL_CHANGE_REMOVED)
    shown = self->before;
  if (!svl_document_contains (shown, change->node))
    return NULL;

  return column == COLUMN_PATH ? svl_node_dup_path (shown, change->node)
                               : svl_node_dup_summary (shown, change->node, SVL_NO_NODE);
}

static void
clear (SvlChangeList *self)
{
  g_clear_pointer (&self->before, svl_document_unref);
  g_clear_pointer (&self->after, svl_document_unref);
  g_clear_pointer (&self->changes, g_array_unref);
}

static void
svl_change_list_finalize (GObject *object)
{
  clear (SVL_CHANGE_LIST (object));

  G_OBJECT_CLASS (svl_change_list_parent_class)->finalize (object);
}

static void
svl_change_list_class_init (SvlChangeListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_change_list_finalize;
}

static void
svl_change_list_init (SvlChangeList *self)
{
  static const SvlTableSource source = { dup_text };

  self->table = svl_table_new ();
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));

  svl_table_set_source (self->table, _ ("Edits"), &source, self);
  svl_table_add_column (self->table, _ ("Edit"), 9, SVL_COLUMN_TEXT);
  svl_table_add_column (self->table, _ ("Path"), 20, SVL_COLUMN_EXPAND | SVL_COLUMN_PATH);
  svl_table_add_column (self->table, _ ("Before"), 10, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->table, _ ("After"), 10, SVL_COLUMN_EXPAND);
}

void
svl_change_list_set_changes (SvlChangeList *self,
                             SvlDocument *before,
                             SvlDocument *after,
                             GArray *changes)
{
  clear (self);
  if (changes) {
    self->before = svl_document_ref (before);
    self->after = svl_document_ref (after);
    self->changes = changes;
  }
  svl_table_set_n_rows (self->table, changes ? changes->len : 0);
}

SvlTable *
svl_change_list_get_table (SvlChangeList *self)
{
  return self->table;
}

const SvlChange *
svl_change_list_get (SvlChangeList *self, guint row)
{
  return &g_array_index (self->changes, SvlChange, row);
}
