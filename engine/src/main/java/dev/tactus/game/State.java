package dev.tactus.game;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has the annotation processor in {@code tactus-codegen} write a {@link Simulation}'s {@code save}, {@code load}, hash
 * and rollback copy. The state is every field that is neither {@code static} nor {@code transient}, and all that those
 * fields lead to. Only the simulation's own class needs this annotation.
 *
 * <p>For a class {@code Battle}, the processor writes {@code Battle_Shapes}. If that is missing, or older than a class
 * of the state, making the first world throws and says what to do. Private and final fields are reached by reflection,
 * so a game on the module path opens the packages of its state.
 *
 * <h2>What a field can hold</h2>
 *
 * <p>Any field that is not primitive may be null. The compiler refuses a type that is not listed here, and names the
 * field.
 *
 * <ul>
 *   <li>A primitive, its box, a {@code String} or an enum. An enum's own fields must be final.
 *   <li>An <em>entity</em>, which is an object of one of the game's classes. References keep their identity, also in
 *       cycles and in chains of any length. The class may lie in any package or jar, and its fields may be private,
 *       final, inherited or generic. It must not be an inner class, and no static constant may hold an entity.
 *   <li>A record. It is a value, so compare it with {@code equals}. A load or a copy does not run its constructor
 *       again. Records nest up to 200 deep.
 *   <li>An interface or a superclass, which can hold each class, record and enum that implements it. Unless the type is
 *       sealed, the processor looks for those among the sources, in the type's package and in the simulation's.
 *   <li>An array, a {@code List}, {@code ArrayList}, {@code LinkedList}, {@code Deque} or {@code ArrayDeque}. A
 *       {@code List} is loaded as an {@code ArrayList}, and a {@code Deque} as an {@code ArrayDeque}.
 *   <li>A {@code LinkedHashMap}, {@code LinkedHashSet}, {@code EnumMap} or {@code EnumSet}; or a {@code TreeMap}, a
 *       {@code TreeSet} or one of their sorted and navigable interfaces, in natural order. A key's {@code equals},
 *       {@code hashCode} and {@code compareTo} may read any saved field, but no transient one. A load that would merge
 *       two keys throws.
 * </ul>
 *
 * <p>Some values show only at run time, and throw at the next hash: an anonymous or unknown subclass, a subclass of a
 * collection, a collection with a {@code Comparator}, a {@code LinkedHashMap} in access order, and a view such as a
 * {@code subList} or an unmodifiable wrapper. Keep a copy in place of a view, or make the field transient. The views
 * from {@code Arrays.asList} and a {@code TreeSet}'s subsets are not refused, but they load as independent collections.
 * The determinism check finds a step that relies on their link to the original.
 *
 * <p>An array or a collection that several fields share is shared again after a load. The hash covers it once for each
 * field, so put a large one into an entity and share that. Counted in this way, a state has up to 2<sup>30</sup>
 * elements.
 *
 * <h2>Loading and copying</h2>
 *
 * <p>A load or a copy fills the simulation that {@link Game#create} made. It makes each entity with its constructor
 * without parameters, which may be private. If there is none, no constructor runs, and the class may then have no
 * transient field.
 *
 * <p>A load replaces entities, arrays and collections, even in final fields. A rollback reuses its objects, each for
 * whichever entity now has its place. So code outside the simulation must remember an entity by an id.
 *
 * <p>To save more by hand, such as a library's state, override {@code save} and {@code load}, and call
 * {@code Simulation.super.save(out)} and {@code Simulation.super.load(in)} in them. Rollbacks then copy by a save and a
 * load.
 *
 * <h2>Old saves</h2>
 *
 * <p>A save is loaded by the names of its fields. Raise {@link Game#version} with each of these changes.
 *
 * <ul>
 *   <li>Fields and constants may be reordered, classes and constants added, and classes moved. One kind of list or map
 *       may become another.
 *   <li>A new field stays as {@link Game#create} or the entity's constructor sets it. A constructor with parameters is
 *       given zeros for this. A record's new component gets what the record's constructor without parameters gives it,
 *       or else zero, an empty value or null.
 *   <li>The value of a removed field is dropped, and a warning with its name is logged. The same happens to a field
 *       that is renamed without {@link RenamedFrom}.
 *   <li>A whole number may be widened, an {@code int} may become a {@code float} or a {@code double}, and a
 *       {@code float} a {@code double}.
 *   <li>A final array of the simulation may grow, as with more seats. Its new part stays as {@link Game#create} made
 *       it.
 *   <li>A save is refused, with the field's name, after any other change of type, after a constant or class that it
 *       holds is removed, and after a hierarchy of classes gains its first record or enum.
 * </ul>
 *
 * <p>To read a save from before the game had this annotation, override {@code load}, and read the old fields by hand if
 * {@link StateReader#version} is that old.
 *
 * <h2>Cost</h2>
 *
 * <p>Saving and hashing allocate nothing. Nor does a rollback copy while the entities and the sizes of their arrays
 * stay the same, except for the entities that {@link AfterLoad} says are made anew. A load makes every object anew.
 *
 * <p>The generated code is fast because it remembers the order of the entities. When one in the middle of a list comes
 * or goes, the next save, hash and copy look up each one behind it, and take several times as long. A string, a record
 * or a collection in each entity also costs more than it would by hand.
 *
 * @see AfterLoad
 * @see RenamedFrom
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface State {}
