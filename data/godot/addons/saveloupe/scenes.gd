class_name SaveloupeScenes
extends Node
## Runs the scenes of a world file as its children, and keeps them within its memory budget.
##
## A scene that the player has left stays as it is, outside the tree, until it is evicted. Scenes are
## loaded on a thread. With the SaveloupeRecorder autoload, all of it is recorded.

## The switch is over.
signal entered(id: String, scene: Node)
## The switch was given up.
signal failed(id: String)
## How far the switch has come, from 0 to 1, for a loading screen.
signal progressed(fraction: float)
## The scene is about to be freed: this is the time to save what has changed in it.
signal evicting(id: String, scene: Node)

const _Progress := SaveloupeSceneCache.Progress
const _SAMPLE_EVERY_MS := 100
const _FRAMES_TO_SETTLE := 4  # For what the renderer frees late, or allocates at its first use.

@export_file("*.world") var world_file := ""
## The world's platform whose weights and budget apply. Empty is its first.
@export var platform := ""
## The time that a switch should take of a frame, which the trace is judged by. 0 is none.
@export_range(0, 100, 0.1, "suffix:ms") var frame_budget := 0.0

## Both are null if the world file cannot be used.
var world: SaveloupeWorld
var cache: SaveloupeSceneCache

var _instances := {}
var _held_assets := {}  # Kept so that those a victim shares with the next scene are not read again.
var _requested := ""
var _frames_to_wait := _FRAMES_TO_SETTLE
var _empty_bytes := -1  # The memory without any scene.
var _has_pinned := false
var _has_baseline := false
var _is_recording_switch := false
var _is_weighing := false
var _sampled_at := 0

@onready var _recorder: Node = get_node_or_null("/root/SaveloupeRecorder")


func _ready() -> void:
	world = SaveloupeWorld.new(world_file, platform)
	if not world.error.is_empty():
		push_error(world.error)
		world = null
		set_process(false)
		return

	cache = SaveloupeSceneCache.new(world, _load_scene)
	cache.enabling.connect(_enable)
	cache.disabling.connect(_disable)
	cache.unloading.connect(_unload)
	cache.asset_released.connect(func(id: String) -> void: _held_assets.erase(id))


func _process(_delta: float) -> void:
	_sample_memory()
	if _frames_to_wait > 0:
		_frames_to_wait -= 1
	elif _recorder and _recorder.is_measuring():
		pass
	elif not _has_baseline:
		_start_up()
	elif cache.get_target().is_empty():
		cache.step()
	else:
		_step_switch(cache.get_target())


func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		return
	if not _requested.is_empty():
		ResourceLoader.load_threaded_get(_to_path(_requested))
	for instance: Variant in _instances.values():
		if is_instance_valid(instance) and instance.get_parent() == null:
			instance.free()


## Starts a switch to a scene, given by its id, path or uid. It ends with [signal entered] or
## [signal failed]. Returns false during another switch, and for a scene that the world lacks.
func switch_to(scene: String) -> bool:
	var uid := ResourceUID.text_to_id(scene)
	var path := ResourceUID.get_id_path(uid) if ResourceUID.has_id(uid) else scene
	return cache != null and cache.switch_to(path.trim_prefix("res://"))


## The root of a scene that is in memory, or null.
func get_instance(id: String) -> Node:
	return _instances.get(id)


## Enters each scene with only the pinned ones beside it, so that the trace has its real weight.
## Await it in place of the game's first switch. It does nothing if the world did not open.
func weigh_scenes() -> void:
	if cache == null:
		return

	var budget := cache.budget
	var preloads := world.preloads

	_is_weighing = true
	cache.budget = 1
	world.preloads = false
	for scene in world.scenes:
		if not scene.pinned and cache.switch_to(scene.id):
			while not cache.get_target().is_empty() or (_recorder and _recorder.is_measuring()):
				await get_tree().process_frame
	_is_weighing = false
	cache.budget = budget
	world.preloads = preloads


# Measures the memory before the pinned scenes are loaded, and again once they have been drawn.
func _start_up() -> void:
	if _recorder and _empty_bytes < 0:
		_empty_bytes = _recorder.measure_memory()

	if not _has_pinned:
		_has_pinned = cache.load_pinned() != _Progress.PENDING
		_frames_to_wait = _FRAMES_TO_SETTLE if _has_pinned and _recorder else 0
	else:
		_has_baseline = true
		_record("mark_baseline")


func _step_switch(id: String) -> void:
	if not _is_recording_switch:
		_is_recording_switch = true
		_record("begin_load", [id, frame_budget])

	var progress := cache.step()
	if progress == _Progress.PENDING:
		return

	_is_recording_switch = false
	_record("end_load")
	if progress == _Progress.DONE:
		_record("enter_scene", [id, cache.is_current_alone()])
		entered.emit(id, _instances[id])
	else:
		_record("cancel_scene_load")
		failed.emit(id)


func _to_path(id: String) -> String:
	return "res://" + id


func _load_scene(id: String) -> _Progress:
	var is_awaited := id == cache.get_target()
	var fraction := []

	if _requested != id:
		if is_awaited:
			_record("begin_scene_load")
		if not ResourceLoader.exists(_to_path(id)) or ResourceLoader.load_threaded_request(_to_path(id)) != OK:
			return _give_up(id)
		_requested = id
		_record("begin_background", ["read", id])

	if ResourceLoader.load_threaded_get_status(_to_path(id), fraction) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		if is_awaited:
			_record("report_progress", fraction)
			progressed.emit(fraction[0])
		return _Progress.PENDING

	_requested = ""
	_record("end_background", ["read", id])
	_record("begin_slice", ["load-scene" if is_awaited else "preload-scene", id])
	var progress := _instantiate(id, ResourceLoader.load_threaded_get(_to_path(id)) as PackedScene)
	_record("end_slice")
	return progress


func _instantiate(id: String, packed: PackedScene) -> _Progress:
	if packed == null or not packed.can_instantiate():
		return _give_up(id)

	_instances[id] = packed.instantiate()
	for asset in world.find_scene(id).assets:
		if ResourceLoader.has_cached(_to_path(asset.id)):
			_held_assets[asset.id] = load(_to_path(asset.id))
	return _Progress.DONE


func _give_up(id: String) -> _Progress:
	push_error("The scene “%s” could not be loaded" % id)
	return _Progress.FAILED


func _enable(id: String) -> void:
	_record("begin_slice", ["enable-scene", id])
	add_child(_instances[id])
	_record("end_slice")


func _disable(id: String) -> void:
	_record("begin_slice", ["disable-scene", id])
	remove_child(_instances[id])
	_record("end_slice")


func _unload(id: String) -> void:
	evicting.emit(id, _instances[id])
	_record("begin_slice", ["unload-scene", id])
	_instances[id].free()
	_instances.erase(id)
	_record("end_slice")


func _sample_memory() -> void:
	if _empty_bytes >= 0 and Time.get_ticks_msec() - _sampled_at >= _SAMPLE_EVERY_MS:
		_sampled_at = Time.get_ticks_msec()
		var budget := world.budget if _is_weighing else cache.budget
		_record("record_memory", [_recorder.measure_memory() - _empty_bytes, budget])


func _record(method: StringName, arguments := []) -> void:
	if _recorder:
		_recorder.callv(method, arguments)
