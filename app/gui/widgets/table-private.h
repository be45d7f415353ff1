#pragma once

#include "widgets/sorting.h"
#include "widgets/table.h"

typedef struct {
  SvlTable *table;
  guint index;
  SvlColumnFlags flags;
  GtkColumnViewColumn *view_column;
} SvlTableColumn;

struct _SvlTable {
  AdwBin parent_instance;

  GtkColumnView *view;
  SvlRows *rows;
  GPtrArray *columns;
  gboolean is_clearing; /* The columns go once the view has let go of its rows. */
  char *name;
  const SvlTableSource *source;
  gpointer data;

  SvlTableColumn *sort_column;
  SvlSorting *sorting;
  GArray *order; /* The row at each position. Rows past its end stand in their own places. */

  SvlTableSelects selects;
  guint selected;
  GtkBitset *marked; /* Every selected row. */
  guint current_column;

  GMenu *menu;
  GtkWidget *popover;
  GString *csv; /* While it is exported. */
  char *csv_path;
  guint csv_position;
  guint csv_idle;
};

/* table-select.c */
void svl_table_init_selecting (SvlTable *self);
/* Catches the list up with the selected rows, or with their new places. */
void svl_table_show_marks (SvlTable *self);
void svl_table_mark_cell (SvlTable *self, GtkWidget *cell, guint row, guint column);

/* table-export.c */
void svl_table_class_init_exporting (GtkWidgetClass *widget_class);
void svl_table_init_exporting (SvlTable *self);
void svl_table_restart_export (SvlTable *self);
void svl_table_stop_export (SvlTable *self);
