// Closures, prototypes, regular expressions, JSON, errors and calls into Java.
function memoise(f) {
    var known = {};
    return function (n) { return n in known ? known[n] : (known[n] = f(n)); };
}
var fib = memoise(function (n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); });
print(fib(70), Math.sqrt(2).toFixed(10), 0.1 + 0.2, (255).toString(16));

function Account(name) { this.name = name; this.entries = []; }
Account.prototype.add = function (x) { this.entries.push(x); return this; };
var account = new Account("Ada").add(3).add(-1.5).add(20);
print(JSON.stringify(account), account.entries.sort((a, b) => b - a).reduce((a, b) => a + "," + b));
print("the quick brown fox".replace(/\b(\w)(\w*)/g, (all, first, rest) => first.toUpperCase() + rest));
print(new Date(Date.UTC(2006, 10, 11)).toISOString(), JSON.parse('{"a":[1,{"b":null}]}').a.length);
try { null.x; } catch (e) { print(e.name, e.lineNumber); }

var map = new java.util.TreeMap();
"one two three".split(" ").forEach(word => map.put(word, word.length));
print(map, new java.math.BigInteger("2").pow(100));
var thread = new java.lang.Thread(function () { print("on another thread"); });
thread.start();
thread.join();
