/* A scrolling table of any length that sorts by any column, and asks only for the cells it shows.
 *
 * Rows are numbered as the source numbers them, however the table is sorted. It emits
 * "row-selected" and "row-activated", each with a guint row, when the person does that. Its menu
 * copies rows and exports it as CSV. */

#pragma once

#include <adwaita.h>

#include "widgets/rows.h"

#define SVL_TYPE_TABLE (svl_table_get_type ())
G_DECLARE_FINAL_TYPE (SvlTable, svl_table, SVL, TABLE, AdwBin)

/* All are called on the main thread. */
typedef struct {
  /* One line of plain text, or NULL for an empty cell. */
  char *(*dup_text) (gpointer data, guint row, guint column);

  /* Optional: the sort key in an SVL_COLUMN_NUMBER. A cell that gives NAN sorts by its text. */
  double (*get_number) (gpointer data, guint row, guint column);

  /* Optional: the length, from 0 to 1, of the bar in an SVL_COLUMN_BAR. */
  double (*get_share) (gpointer data, guint row, guint column);

  /* Optional: whether a cell stands out, in bold and the accent colour. */
  gboolean (*is_marked) (gpointer data, guint row, guint column);

  /* Optional: the widgets of svl_table_add_picture_column(). The second is given a row. */
  SvlCreateCellFunc create_picture;
  SvlFillCellFunc fill_picture;

  /* Optional: all that a cell holds, for a spreadsheet, or NULL. The default is the sort key of a
   * number, and else the text. @is_number starts as FALSE. */
  char *(*dup_content) (gpointer data, guint row, guint column, gboolean *is_number);
} SvlTableSource;

typedef enum {
  SVL_COLUMN_TEXT = 0,
  SVL_COLUMN_NUMBER = 1 << 0, /* Aligned at the end. */
  SVL_COLUMN_BAR = 1 << 1,
  SVL_COLUMN_EXPAND = 1 << 2, /* Takes a share of the spare width. */
  SVL_COLUMN_PATH = 1 << 3,   /* What does not fit is cut from the start. */
} SvlColumnFlags;

typedef enum {
  SVL_SELECTS_ROW,
  SVL_SELECTS_ROWS,
  SVL_SELECTS_CELLS, /* Those of the current column, which is shown and moves with the keys. */
} SvlTableSelects;

SvlTable *svl_table_new (void);

/* @name is for screen readers and exports. @source is static, and @data must outlive the table's
 * rows. */
void svl_table_set_source (SvlTable *self,
                           const char *name,
                           const SvlTableSource *source,
                           gpointer data);

/* Columns count from 0 in the order that they are added. @width is in characters, and grows to
 * hold the title. */
void svl_table_add_column (SvlTable *self, const char *title, guint width, SvlColumnFlags flags);

void svl_table_set_column_visible (SvlTable *self, guint column, gboolean visible);
gboolean svl_table_is_column_visible (SvlTable *self, guint column);

/* The column that was last clicked in or sorted by. */
guint svl_table_get_current_column (SvlTable *self);
void svl_table_set_current_column (SvlTable *self, guint column);

void svl_table_set_selects (SvlTable *self, SvlTableSelects selects);

/* Moves the cell as the person would. Returns FALSE at the edge. */
gboolean svl_table_move (SvlTable *self, GtkDirectionType direction);

/* Where the current cell is within the table. */
void svl_table_get_cell_area (SvlTable *self, GdkRectangle *area);

/* Puts @menu before the items that the table's menu has. */
void svl_table_add_menu (SvlTable *self, GMenuModel *menu);
void svl_table_pop_up_menu (SvlTable *self);

/* Writes the visible columns to @path as CSV, in the background, and tells the person. */
void svl_table_export (SvlTable *self, const char *path);

/* Adds a column without a title, which does not sort and has no number. */
void svl_table_add_picture_column (SvlTable *self);

/* Removes every row and column. */
void svl_table_clear (SvlTable *self);

/* Call this whenever the data has changed. The sorting, the scrolling and the selected row's number
 * stay. A long table sorts in the background. */
void svl_table_set_n_rows (SvlTable *self, guint n_rows);
guint svl_table_get_n_rows (SvlTable *self);

void svl_table_sort (SvlTable *self, guint column, gboolean descending);
gboolean svl_table_is_sorting (SvlTable *self);

/* Selects @row and scrolls to it, without a signal. SVL_NO_ROW selects none. */
void svl_table_select_row (SvlTable *self, guint row);
guint svl_table_get_selected_row (SvlTable *self);
guint svl_table_count_selected_rows (SvlTable *self);
guint svl_table_get_selected_position (SvlTable *self);

/* Selects @rows, of which @lead is the selected one, without scrolling or a signal. */
void svl_table_select_rows (SvlTable *self, guint lead, const GtkBitset *rows);
/* As the person would. */
void svl_table_select_all (SvlTable *self);
/* An array of guint, from the top down. */
GArray *svl_table_list_selected_rows (SvlTable *self);

/* The row that is shown at @position from the top. */
guint svl_table_get_row_at (SvlTable *self, guint position);

/* The text of a cell, as the source gives it. */
char *svl_table_dup_text (SvlTable *self, guint row, guint column);
